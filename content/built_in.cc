#include "content/built_in.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace enfilade {

std::map<std::string, std::string> EmbeddedContent();  // Made by enfilade_embed.

const Files& BuiltInFiles() {
  static const MemoryFiles files(EmbeddedContent());
  return files;
}

std::vector<std::string> BuiltInScenarioNames() {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : EmbeddedContent()) {
    const std::filesystem::path path(name);
    if (path.parent_path() == "scenarios" && path.extension() == ".yaml") {
      names.push_back(path.stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

std::string SummaryOfScenario(const std::string& name) {
  const std::string text = EmbeddedContent().at("scenarios/" + name + ".yaml");
  return text.starts_with("# ") ? text.substr(2, text.find('\n') - 2) : "";
}

std::map<std::string, std::string> StarterFiles() {
  constexpr std::string_view kFolder = "starter/";
  std::map<std::string, std::string> files;
  for (const auto& [name, bytes] : EmbeddedContent()) {
    if (name.starts_with(kFolder)) files[name.substr(kFolder.size())] = bytes;
  }
  return files;
}

}  // namespace enfilade
