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

}  // namespace enfilade
