#pragma once

// Each file here adds one family of rows to the statement table.

#include <vector>

#include "language/statement.hpp"
#include "solver/run.hpp"

namespace pawl {

void addSettingStatements(std::vector<Statement>& table);
void addBodyStatements(std::vector<Statement>& table);
void addSolidStatements(std::vector<Statement>& table);
void addMeshStatements(std::vector<Statement>& table);
void addReliefStatement(std::vector<Statement>& table);
void addClusterStatements(std::vector<Statement>& table);
void addGroupStatements(std::vector<Statement>& table);
void addPropertyStatements(std::vector<Statement>& table);
void addMoveStatements(std::vector<Statement>& table);
void addCompoundStatement(std::vector<Statement>& table);
void addSelectionStatements(std::vector<Statement>& table);
void addCopyStatements(std::vector<Statement>& table);
void addReshapingStatements(std::vector<Statement>& table);
void addNameRuleStatement(std::vector<Statement>& table);
void addFlowStatements(std::vector<Statement>& table);
void addContactStatements(std::vector<Statement>& table);
void addForceStatements(std::vector<Statement>& table);
void addSpringStatements(std::vector<Statement>& table);
void addActuatorStatements(std::vector<Statement>& table);
void addCurveStatements(std::vector<Statement>& table);
void addMotionStatements(std::vector<Statement>& table);
void addControlStatements(std::vector<Statement>& table);
void addSettingValueStatement(std::vector<Statement>& table);
void addRunStatements(std::vector<Statement>& table);
void addSavedStateStatements(std::vector<Statement>& table);
void addReportStatements(std::vector<Statement>& table);
void addContactLogStatements(std::vector<Statement>& table);

/// Gives its bodies the motion that it has now. Throws if that makes them jump.
void startMotion(Session& session, const ForcedMotion& motion);

/// Warns of those patterns of SET INTERACTION_BY_NAME, since the last call, that fit nothing.
void checkNamePatterns(Session& session);

/// Goes on with the RUN that was under way at a checkpoint.
void resumeRun(Session& session, Archive& saved);
/// Ends the macro, on a request to stop.
[[noreturn]] void stopHere(const Session& session);

/// What a RUN's arguments ask of the solver.
RunOrder runOrderOf(const Session& session, const Arguments& arguments);

/// A set itself, or the group (else the cluster) or the supergroup that a body is in.
Item setNamedBy(const Session& session, const Argument& member, ItemKind level);
/// Deletes an item that is neither a body nor a set.
void retire(Session& session, Item item);

}  // namespace pawl
