#include "core/io/load/content_files.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

// Whether the path is relative and has no hidden part. ".." counts as hidden, by its dot.
bool StaysInSight(const std::filesystem::path& relative) {
  return relative.is_relative() && std::ranges::none_of(relative, [](const auto& part) {
           return part != "." && part.native().starts_with('.');
         });
}

constexpr std::array kContentExtensions = {".yaml", ".yml", ".json", ".lua",   ".csv",
                                           ".tsv",  ".txt", ".obj",  ".mtl",   ".gltf",
                                           ".glb",  ".bin", ".rec",  ".glbin", ".save"};

bool IsContent(const std::filesystem::path& file, const std::vector<std::string>& secrets) {
  const auto is_file = [&](const std::string& secret) {
    std::error_code ignored;
    return std::filesystem::equivalent(file, secret, ignored);
  };
  const std::string extension = absl::AsciiStrToLower(file.extension().string());
  return std::ranges::count(kContentExtensions, extension) > 0 &&
         std::ranges::none_of(secrets, is_file);
}

}  // namespace

absl::StatusOr<std::string> ContentFiles::Locate(const std::string& path) const {
  if (folder_.path.empty()) return path;
  if (path.find('\0') != std::string::npos) return BadInput("a path may not hold a NUL");
  const auto refusal = [&] {
    return absl::PermissionDeniedError(
        path + ": a match can use only files under the server's content folder, and no hidden one");
  };
  // The spelling is checked first, so that the answer says nothing of what exists outside.
  const std::filesystem::path written = std::filesystem::path(path).lexically_normal();
  if (!StaysInSight(written)) return refusal();

  std::error_code error;
  const std::filesystem::path root = std::filesystem::canonical(folder_.path, error);
  if (error) return BadInput("the server's content folder: %s", error.message());
  const std::filesystem::path real = std::filesystem::canonical(root / written, error);
  if (error == std::errc::no_such_file_or_directory) {
    return absl::NotFoundError(path + ": no such file in the server's content folder");
  }
  if (error) return BadInput("%s: %s", path, error.message());
  if (!StaysInSight(real.lexically_relative(root))) return refusal();
  if (IsContent(real, folder_.secrets)) return real.string();
  return absl::PermissionDeniedError(
      path + ": a match cannot use the server's tokens, key or settings, or a file that ends in " +
      "none of " + absl::StrJoin(kContentExtensions, " "));
}

absl::StatusOr<std::string> ContentFiles::Read(const std::string& path, size_t max_bytes) const {
  return ReadBy(path, [&](const std::string& real) { return DiskFiles().Read(real, max_bytes); });
}

absl::StatusOr<std::string> ContentFiles::ReadPart(const std::string& path, size_t offset,
                                                   size_t count) const {
  return ReadBy(path,
                [&](const std::string& real) { return DiskFiles().ReadPart(real, offset, count); });
}

absl::StatusOr<std::string> ContentFiles::ReadBy(const std::string& path,
                                                 const DiskRead& read) const {
  if (on_read_) on_read_(path);
  if (folder_.path.empty()) return read(path);
  ASSIGN_OR_RETURN(const std::string real, Locate(path));
  absl::StatusOr<std::string> bytes = read(real);
  if (bytes.ok()) return bytes;
  // The error must not tell a client where the folder is on the server's disk.
  return absl::Status(bytes.status().code(),
                      absl::StrReplaceAll(bytes.status().message(), {{real, path}}));
}

}  // namespace enfilade
