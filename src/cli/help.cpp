#include "language/help.hpp"

#include <iostream>
#include <memory>

#include "cli/commands.hpp"

namespace pawl {

void addHelpCommand(CLI::App& program, Call& /*call*/) {
  CLI::App& command = *program.add_subcommand("help", "Explain a word of the language");
  const auto words = std::make_shared<std::vector<std::string>>();
  command.add_option("word", *words, "A statement, option, property, quantity or function");
  const CLI::Option* markdown = command.add_flag("--markdown")->description("Write the whole reference");
  command.callback([words, markdown] {
    std::string topic;
    for (const std::string& word : *words) topic += (topic.empty() ? "" : " ") + word;
    std::cout << (markdown->count() > 0 ? referenceMarkdown() : topic.empty() ? helpIndex() : helpOn(topic));
  });
}

}  // namespace pawl
