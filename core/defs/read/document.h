// A YAML document as a plain tree that remembers its lines.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace enfilade {

inline constexpr size_t kMaxDefinitionFileBytes = 16 << 20;
inline constexpr int kMaxNesting = 64;
inline constexpr size_t kMaxAliasedValues = 2'000'000;

struct DocumentNode {
  enum class Kind { kNothing, kScalar, kList, kMap };

  struct Child {
    std::string key;  // Empty in a list.
    int line = 0;
    std::shared_ptr<const DocumentNode> value;  // Shared between an anchor and its aliases.
  };

  Kind kind = Kind::kNothing;
  int line = 0;  // From 1.
  std::string text;
  std::vector<Child> children;

  // The value under `key` in a map, or null.
  const DocumentNode* Find(std::string_view key) const;
};

// Refuses repeated keys, keys and values that could not be decoded, and whatever passes the limits
// above. Errors begin "`file`:LINE: ".
absl::StatusOr<DocumentNode> ParseYaml(const std::string& text, const std::string& file);

}  // namespace enfilade
