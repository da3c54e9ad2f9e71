#include "base/words.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {

void addSettingStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  table.push_back({"SET UNITS",
                   Reports,
                   {choice("system", namesOf(unitSystems()), "Units of length, mass (or force) and time.")},
                   {},
                   [](Session&, const Arguments&) {},  // the compiler has acted on it
                   "Says what bare numbers and all output mean. It comes before any other statement."});
  table.push_back({"SET GRAVITY",
                   Changes,
                   {triple("g", dimension::kAcceleration, "The acceleration.")},
                   {},
                   [](Session& session, const Arguments& given) {
                     if (!session.leavesToMainMacro(given.place)) session.model.gravity = given[0].vector();
                   },
                   "Sets a uniform gravity. There is none unless it is set."});
  table.push_back({"SET SEED",
                   Reports,
                   {whole("seed", {0, 0x1p53}, "Where the sequence starts; 1 unless it is set.")},
                   {},
                   [](Session& session, const Arguments& given) {
                     if (!session.leavesToMainMacro(given.place) && !session.isRehearsal())
                       session.state.random = {static_cast<uint64_t>(std::round(given[0].number()))};
                   },
                   "Restarts the numbers that RANDOM and FILL CLUSTER draw."});
}

}  // namespace pawl
