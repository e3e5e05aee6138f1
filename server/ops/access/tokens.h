// The secrets that give clients their roles. Only their digests are kept, and no error quotes one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "server/ops/access/roles.h"

namespace enfilade {

class Tokens {
 public:
  // Reads the ENFILADE_<ROLE>_TOKEN variables, and `file`, whose lines are "ROLE TOKEN".
  static absl::StatusOr<Tokens> Load(const std::optional<std::string>& file);

  bool empty() const { return entries_.empty(); }

  // With no tokens, everyone is a director. How long it takes says nothing about any token.
  ClientRole RoleOf(std::string_view token) const;

  // `token` is empty if the client sent none. A refusal is counted in the metrics.
  absl::Status Authorize(std::string_view token, std::string_view path) const;

 private:
  using Digest = std::array<unsigned char, 32>;
  struct Entry {
    Digest digest;
    ClientRole role;
  };

  static Digest DigestOf(std::string_view token);
  absl::Status Add(ClientRole role, const std::string& token);
  absl::Status AddLine(const std::string& line);
  absl::Status AddFile(const std::string& path);

  std::vector<Entry> entries_;
};

// The token in the value of an `authorization` header, or "" if it is not "Bearer TOKEN".
std::string BearerToken(std::string_view authorization);

}  // namespace enfilade
