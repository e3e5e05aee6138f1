// Where each value of a definition was written, and what is wrong with it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <absl/status/status.h>

namespace enfilade {

// Paths look like "archetypes.sentry.health" and "spawns[2].at". The root's is empty.
std::string FieldPath(const std::string& parent, std::string_view name);
std::string ItemPath(const std::string& list, int index);

// Collects errors, so that one run reports several. Because it knows the origin of every path, a
// fault that shows only after files are merged still names its file and line.
class Faults {
 public:
  // `origin` is "FILE:LINE" or "--set KEY=VALUE". The latest for a path counts.
  void SetOrigin(const std::string& path, std::string origin);
  // Like SetOrigin, but a path that already has an origin keeps it.
  void OfferOrigin(const std::string& path, std::string origin);

  // The origin of `path`, or else of the nearest value that holds it.
  std::string OriginOf(std::string path) const;

  // Adds "ORIGIN: PATH: CAUSE".
  void Add(const std::string& path, std::string_view cause);

  // Adds "ORIGIN: PATH: unknown WHAT 'NAME'" and the nearest of `names`.
  void AddUnknown(const std::string& path, std::string_view what, std::string_view name,
                  std::span<const std::string> names);

  // Adds a message that already begins with its origin.
  void AddLocated(std::string message);

  // Whether further faults are only counted.
  bool full() const { return messages_.size() >= kMostToShow; }

  // OK, or the faults, one a line.
  absl::Status status() const;

 private:
  static constexpr size_t kMostToShow = 20;

  std::unordered_map<std::string, std::string> origins_;
  std::vector<std::string> messages_;
  size_t unshown_ = 0;
};

// A value in quotes for an error message, cut short if it is long.
std::string Quoted(std::string_view text);

}  // namespace enfilade
