#include "server/web/assets.h"

#include <map>

namespace enfilade {

// Defined by cmake/WebClient.cmake.
std::map<std::string, std::string> ViewerFiles();

namespace {

std::string_view ContentTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

}  // namespace

std::optional<Asset> FindAsset(const std::string& path) {
  static const std::map<std::string, std::string> files = ViewerFiles();
  if (!path.starts_with('/')) return std::nullopt;
  const auto found = files.find(path == "/" ? "index.html" : path.substr(1));
  if (found == files.end()) return std::nullopt;
  return Asset{ContentTypeOf(found->first), found->second};
}

}  // namespace enfilade
