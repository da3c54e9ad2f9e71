#pragma once

// Files that a macro names, and that go into a subfolder of its results.

#include "language/session.hpp"

namespace pawl {

/// The file's path within the results. Throws unless the argument is a plain name, such as `example`.
inline std::string outputFileOf(const Argument& file, std::string_view subfolder, std::string_view example) {
  const std::string_view name = file.value.kind == Value::Kind::Text ? file.value.text.text() : "";
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string_view::npos) {
    throw Error(file.place(),
                "expected a file name without a folder, such as \"{}\"; it goes into {}/ among the results", example,
                subfolder);
  }
  return fmt::format("{}/{}", subfolder, name);
}

/// Makes the subfolder. Null if nothing is to be written, as in a rehearsal.
inline const OutputFolder* openOutputFolder(const Session& session, std::string_view subfolder) {
  const OutputFolder* folder = session.isRehearsal() ? nullptr : session.output->folder();
  if (folder == nullptr) return nullptr;
  session.output->open();
  whileWriting(folder->path(), [&] { std::filesystem::create_directory(folder->path() / subfolder); });
  return folder;
}

}  // namespace pawl
