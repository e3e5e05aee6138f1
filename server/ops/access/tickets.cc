#include "server/ops/access/tickets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <jwt.h>
#include <nlohmann/json.hpp>

#include "core/base/status.h"
#include "core/base/text.h"
#include "server/ops/small_file.h"

namespace enfilade {
namespace {

// RFC 7518 asks for a key as long as the hash. Anyone who has a ticket can try keys against it.
constexpr size_t kShortestKey = 32;
constexpr size_t kLongestKey = 512;
constexpr size_t kLongestTicket = 2048;

using Jwt = std::unique_ptr<jwt_t, decltype(&jwt_free)>;
using JwtText = std::unique_ptr<char, decltype(&std::free)>;

const unsigned char* KeyBytes(const std::string& secret) {
  return reinterpret_cast<const unsigned char*>(secret.data());
}

// Null if it fails. With no `secret`, the signature is not checked.
Jwt DecodeJwt(const std::string& token, const std::string& secret = "") {
  jwt_t* decoded = nullptr;
  const int error = jwt_decode(&decoded, token.c_str(), secret.empty() ? nullptr : KeyBytes(secret),
                               static_cast<int>(secret.size()));
  return {error == 0 ? decoded : nullptr, jwt_free};
}

absl::Status MalformedTicket(const std::string& why) {
  return absl::UnauthenticatedError("the ticket is malformed: " + why);
}

absl::StatusOr<Ticket> ReadClaims(const char* json) {
  auto claims = nlohmann::json::parse(json != nullptr ? json : "", nullptr, false);
  if (!claims.is_object()) return MalformedTicket("its claims are not a JSON object");
  for (const std::string claim : {"name", "faction", "match"}) {
    if (!claims[claim].is_string() || claims[claim].get<std::string>().empty())
      return MalformedTicket("it needs the claim '" + claim + "', as text");
  }
  claims.emplace("sub", "");
  claims.emplace("nbf", 0);
  if (!claims["sub"].is_string()) return MalformedTicket("the claim 'sub' must be text");
  for (const std::string claim : {"exp", "nbf"}) {
    if (!claims[claim].is_number())
      return MalformedTicket("it needs the claim '" + claim + "', in seconds since 1970");
  }
  return Ticket{claims["name"], claims["faction"], claims["match"],
                claims["sub"],  claims["exp"],     claims["nbf"]};
}

}  // namespace

absl::Status CheckInDate(const Ticket& ticket, double now) {
  // A matchmaker's clock may be a little ahead, and its libraries often set `nbf` to the present.
  constexpr double kClockSkewSeconds = 60;
  if (now >= ticket.expires) {
    return absl::UnauthenticatedError(
        absl::StrFormat("the ticket expired %.0f s ago", now - ticket.expires));
  }
  if (now + kClockSkewSeconds >= ticket.not_before) return absl::OkStatus();
  return absl::UnauthenticatedError(
      absl::StrFormat("the ticket is not valid for another %.0f s", ticket.not_before - now));
}

absl::StatusOr<std::optional<TicketKey>> TicketKey::Load(const std::optional<std::string>& file) {
  constexpr const char* kVariable = "ENFILADE_TICKET_KEY";
  const char* value = std::getenv(kVariable);
  if (!file && (value == nullptr || *value == 0)) return std::nullopt;
  const absl::StatusOr<std::string> bytes = file ? ReadSmallFile(*file) : std::string(value);
  RETURN_IF_ERROR(Within("--ticket-key-file", bytes.status()));
  const absl::StatusOr<TicketKey> key = Parse(DecodeInput(*bytes));
  RETURN_IF_ERROR(Within(file ? "--ticket-key-file: " + *file : kVariable, key.status()));
  return *key;
}

absl::StatusOr<TicketKey> TicketKey::Parse(const std::string& text) {
  std::vector<std::string> keys;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
    const absl::string_view key = absl::StripAsciiWhitespace(line);
    if (key.front() != '#') keys.emplace_back(key);
  }
  if (keys.size() != 1)
    return BadInput("it must hold one key on one line, and has %d such lines", keys.size());
  const std::string& key = keys.front();
  RETURN_IF_ERROR(CheckDecoded(key));
  if (key.size() < kShortestKey || key.size() > kLongestKey ||
      !std::ranges::all_of(key, absl::ascii_isgraph)) {
    return BadInput(
        "a key has %d to %d ASCII characters, and no spaces; `openssl rand -hex 32` makes one",
        kShortestKey, kLongestKey);
  }
  return TicketKey(key);
}

absl::StatusOr<std::string> TicketKey::Sign(const Ticket& ticket) const {
  nlohmann::json claims = {{"name", ticket.name},
                           {"faction", ticket.faction},
                           {"match", ticket.match},
                           {"exp", static_cast<int64_t>(ticket.expires)}};
  if (!ticket.subject.empty()) claims["sub"] = ticket.subject;
  if (ticket.not_before > 0) claims["nbf"] = static_cast<int64_t>(ticket.not_before);
  std::string json;
  try {
    json = claims.dump();
  } catch (const nlohmann::json::type_error&) {
    return BadInput("a ticket's claims must be UTF-8");
  }
  jwt_t* made = nullptr;
  const bool is_made = jwt_new(&made) == 0;
  const Jwt jwt(made, jwt_free);
  const bool is_filled =
      is_made && jwt_add_grants_json(made, json.c_str()) == 0 &&
      jwt_set_alg(made, JWT_ALG_HS256, KeyBytes(secret_), static_cast<int>(secret_.size())) == 0;
  const JwtText token(is_filled ? jwt_encode_str(made) : nullptr, std::free);
  if (token == nullptr) return absl::InternalError("libjwt cannot sign the ticket");
  if (std::string_view(token.get()).size() > kLongestTicket)
    return BadInput("the ticket would have over %d characters", kLongestTicket);
  return token.get();
}

absl::StatusOr<Ticket> TicketKey::Read(const std::string& token) const {
  if (token.size() > kLongestTicket)
    return MalformedTicket(absl::StrFormat("it has over %d characters", kLongestTicket));
  // The library would verify by whatever algorithm the header names, so that is settled first.
  const Jwt unverified = DecodeJwt(token);
  if (unverified == nullptr) {
    return absl::UnauthenticatedError(
        "the token is not one of this server's, and as a ticket it is malformed: not an HS256 JWT");
  }
  const char* algorithm = jwt_get_header(unverified.get(), "alg");
  if (algorithm == nullptr || std::string_view(algorithm) != "HS256")
    return absl::UnauthenticatedError("the ticket is not signed with HS256");
  const Jwt verified = DecodeJwt(token, secret_);
  if (verified == nullptr || jwt_get_alg(verified.get()) != JWT_ALG_HS256) {
    return absl::UnauthenticatedError(
        "the ticket is forged: its signature was not made with this server's key");
  }
  const JwtText claims(jwt_get_grants_json(verified.get(), nullptr), std::free);
  return ReadClaims(claims.get());
}

}  // namespace enfilade
