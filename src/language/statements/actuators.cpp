#include "language/statements/families.hpp"

namespace pawl {

void addActuatorStatements(std::vector<Statement>& /*table*/) {}

}  // namespace pawl
