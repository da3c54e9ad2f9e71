#pragma once

#include "language/loader.hpp"
#include "language/session.hpp"

namespace pawl {

/// Gives read(source) for the file that an argument names. An error in it gets a note that points to the statement.
template <class Read>
auto readNamedFile(const Session& session, const Argument& file, Place statement, Read read) {
  const Place quoted = file.value.text;
  const std::filesystem::path path = resolvePath(quoted.text(), *quoted.source);
  if (const std::string remark = remarkOnPath(quoted); !remark.empty() && !session.isRehearsal())
    session.output->note("paths", remark);
  const Source source(path.string(), readTextFile(session.program.inputs->locate(path), file.place()));
  try {
    return read(source);
  } catch (Error& error) {
    error.addNote(statement, "imported from here");
    throw;
  }
}

}  // namespace pawl
