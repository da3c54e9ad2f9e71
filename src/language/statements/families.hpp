#pragma once

// Each file here adds one family of rows to the statement table.

#include <vector>

#include "language/statement.hpp"
#include "solver/cycle_loop.hpp"

namespace pawl {

void addSettingStatements(std::vector<Statement>& table);
void addBodyStatements(std::vector<Statement>& table);
void addClusterStatements(std::vector<Statement>& table);
void addGroupStatements(std::vector<Statement>& table);
void addPropertyStatements(std::vector<Statement>& table);
void addMoveStatements(std::vector<Statement>& table);
void addContactStatements(std::vector<Statement>& table);
void addRunStatements(std::vector<Statement>& table);
void addReportStatements(std::vector<Statement>& table);

/// What a RUN's arguments ask of the cycle loop.
RunOrder runOrderOf(const Session& session, const Arguments& arguments);

/// A set itself, or the group (else the cluster) or the supergroup that a body is in.
Item setNamedBy(const Session& session, const Argument& member, ItemKind level);

}  // namespace pawl
