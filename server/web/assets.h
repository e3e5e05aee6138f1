// The viewer's files, which are built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace enfilade {

struct Asset {
  std::string_view content_type;
  std::string_view bytes;
};

// By the path of a URL.
std::optional<Asset> FindAsset(const std::string& path);

}  // namespace enfilade
