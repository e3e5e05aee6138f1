#include "server/ops/access/tokens.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "server/ops/clock.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/ops/small_file.h"

namespace enfilade {
namespace {

constexpr std::array kRolesWithTokens = {ClientRole::kPlayer, ClientRole::kSpectator,
                                         ClientRole::kDirector};
constexpr size_t kLongestToken = 512;
constexpr size_t kShortestSafeToken = 16;

// The characters that RFC 6750 allows in a bearer token.
bool IsTokenLetter(char letter) {
  return absl::ascii_isalnum(letter) || absl::StrContains("-._~+/=", letter);
}

}  // namespace

absl::StatusOr<Tokens> Tokens::Load(const std::optional<std::string>& file,
                                    std::optional<TicketKey> ticket_key) {
  Tokens tokens;
  tokens.ticket_key_ = std::move(ticket_key);
  if (file) RETURN_IF_ERROR(Within("--tokens", tokens.AddFile(*file)));
  for (const ClientRole role : kRolesWithTokens) {
    const std::string variable = "ENFILADE_" + absl::AsciiStrToUpper(RoleName(role)) + "_TOKEN";
    const char* value = std::getenv(variable.c_str());
    if (value == nullptr || *value == 0) continue;
    // A secret that was made from a file often ends in a line break.
    const std::string token(absl::StripAsciiWhitespace(value));
    RETURN_IF_ERROR(Within(variable, tokens.Add(role, token)));
  }
  return tokens;
}

absl::Status Tokens::AddFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadSmallFile(path));
  const std::vector<std::string> lines = absl::StrSplit(DecodeInput(bytes), '\n');
  for (size_t index = 0; index < lines.size(); ++index) {
    RETURN_IF_ERROR(Within(absl::StrFormat("%s:%d", path, index + 1), AddLine(lines[index])));
  }
  // A file with no tokens is an error, or a mistake in it would leave the server open.
  return entries_.empty() ? BadInput("%s has no tokens", path) : absl::OkStatus();
}

absl::Status Tokens::AddLine(const std::string& line) {
  const std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (words.empty() || words[0].starts_with('#')) return absl::OkStatus();
  RETURN_IF_ERROR(CheckDecoded(line));
  const auto* role = std::ranges::find(kRolesWithTokens, words[0], RoleName);
  if (words.size() != 2 || role == kRolesWithTokens.end()) {
    return BadInput("a line must be player, spectator or director, a space, and a token");
  }
  return Add(*role, words[1]);
}

absl::Status Tokens::Add(ClientRole role, const std::string& token) {
  if (token.empty() || token.size() > kLongestToken || !std::ranges::all_of(token, IsTokenLetter)) {
    return BadInput("a token has 1 to %d letters, digits, or any of -._~+/=", kLongestToken);
  }
  const ClientRole known = ListedRoleOf(token);
  if (known != ClientRole::kNone && known != role) {
    return BadInput("this %s token is also a %s token", RoleName(role), RoleName(known));
  }
  if (token.size() < kShortestSafeToken) {
    LogWarning(absl::StrFormat("a %s token has under %d characters, and could be guessed",
                               RoleName(role), kShortestSafeToken));
  }
  entries_.push_back({DigestOf(token), role});
  return absl::OkStatus();
}

Tokens::Digest Tokens::DigestOf(std::string_view token) {
  Digest digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

ClientRole Tokens::ListedRoleOf(std::string_view token) const {
  const Digest digest = DigestOf(token);
  ClientRole role = ClientRole::kNone;
  for (const Entry& entry : entries_) {
    if (CRYPTO_memcmp(entry.digest.data(), digest.data(), digest.size()) == 0) role = entry.role;
  }
  return role;
}

absl::StatusOr<ClientRole> Tokens::RoleOf(std::string_view token) const {
  if (empty()) return ClientRole::kDirector;
  if (token.empty()) {
    return absl::UnauthenticatedError(
        "this server needs a token: send 'authorization: Bearer TOKEN'");
  }
  if (const ClientRole role = ListedRoleOf(token); role != ClientRole::kNone) return role;
  if (!ticket_key_) {
    const bool is_jwt = token.starts_with("eyJ");  // Base64 for the opening of a JSON object.
    return absl::UnauthenticatedError(std::string("the token is not one of this server's") +
                                      (is_jwt ? ", and it has no key for tickets" : ""));
  }
  ASSIGN_OR_RETURN(const Ticket ticket, ticket_key_->Read(std::string(token)));
  RETURN_IF_ERROR(CheckInDate(ticket, UnixSeconds()));
  return ClientRole::kPlayer;
}

std::optional<Ticket> Tokens::TicketIn(std::string_view token) const {
  if (!ticket_key_) return std::nullopt;
  absl::StatusOr<Ticket> ticket = ticket_key_->Read(std::string(token));
  return ticket.ok() ? std::optional(*std::move(ticket)) : std::nullopt;
}

absl::Status Tokens::Authorize(std::string_view token, std::string_view path) const {
  const absl::StatusOr<ClientRole> role = RoleOf(token);
  if (MayCall(role.value_or(ClientRole::kNone), path)) return absl::OkStatus();
  CountRefusal(role.ok() ? Refusal::kRole : Refusal::kToken);
  RETURN_IF_ERROR(role.status());
  return absl::PermissionDeniedError("a " + RoleName(*role) + "'s token does not allow this call");
}

std::string BearerToken(std::string_view authorization) {
  constexpr absl::string_view kScheme = "bearer ";
  const absl::string_view value(authorization.data(), authorization.size());
  if (!absl::StartsWithIgnoreCase(value, kScheme)) return "";
  return std::string(absl::StripAsciiWhitespace(value.substr(kScheme.size())));
}

}  // namespace enfilade
