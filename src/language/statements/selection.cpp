// SELECT and DESELECT. Session::resolve makes the set that SELECTION stands for.

#include "language/statements/moves.hpp"

namespace pawl {

void addSelectionStatements(std::vector<Statement>& table) {
  constexpr LevelNames kSelecting{"SELECT OBJECT", "SELECT OBJECTGROUP", "SELECT OBJECTSUPERGROUP"},
      kDeselecting{"DESELECT OBJECT", "DESELECT OBJECTGROUP", "DESELECT OBJECTSUPERGROUP"};
  for (const bool selects : {true, false}) {
    for (size_t k = 0; k < kLevels.size(); ++k) {
      const auto run = [selects, k](Session& session, const Arguments& given) {
        for (const Argument& what : given.positional) {
          session.model.forEachBody(kLevels[k].itemOf(session, what), [&](BodyId id) {
            selects ? void(session.selected.insert(id)) : void(session.selected.erase(id));
          });
        }
        session.selection = kNone;
      };
      table.push_back({selects ? kSelecting[k] : kDeselecting[k],
                       Statement::Effect::Builds,
                       {kLevels[k].what().repeated()},
                       {},
                       run,
                       selects ? "Adds bodies to SELECTION, which stands wherever a group can."
                               : "Takes bodies out of SELECTION; ALL empties it."});
    }
  }
}

}  // namespace pawl
