#pragma once

#include "language/loader.hpp"
#include "language/session.hpp"

namespace pawl {

/// The file that an argument names, which `InputFiles` has still to locate.
inline std::filesystem::path namedPath(const Session& session, const Argument& file) {
  const Place quoted = file.value.text;
  if (const std::string remark = remarkOnPath(quoted); !remark.empty() && !session.isRehearsal())
    session.output->note("paths", remark);
  return resolvePath(quoted.text(), *quoted.source);
}

/// Gives read(source) for the file that an argument names. An error in it gets a note that points to the statement.
template <class Read>
auto readNamedFile(const Session& session, const Argument& file, Place statement, Read read) {
  const std::filesystem::path path = namedPath(session, file);
  const Source source(path.string(), readTextFile(session.program.inputs->locate(path), file.place()));
  try {
    return read(source);
  } catch (Error& error) {
    error.addNote(statement, "imported from here");
    throw;
  }
}

}  // namespace pawl
