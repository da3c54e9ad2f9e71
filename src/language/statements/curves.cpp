#include "language/statements/families.hpp"

namespace pawl {

void addCurveStatements(std::vector<Statement>& /*table*/) {}

}  // namespace pawl
