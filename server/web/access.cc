#include "server/web/access.h"

#include <algorithm>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

// Any port will do, so that the server can be reached through a tunnel.
bool NamesLoopback(const std::string& host) {
  absl::StatusOr<ListenAddress> address = ParseListenAddress(host);
  if (!address.ok()) address = ParseListenAddress(host + ":80");
  return address.ok() && address->IsLoopback();
}

// The name in a Host or an Origin, without the scheme and the port.
std::string BareName(std::string name) {
  if (const size_t scheme = name.find("://"); scheme != std::string::npos)
    name.erase(0, scheme + 3);
  return name.ends_with(']') ? name : name.substr(0, name.rfind(':'));
}

bool IsOriginOf(const std::string& origin, const std::string& host) {
  return !host.empty() && (origin == "http://" + host || origin == "https://" + host);
}

std::vector<std::string> SplitSubprotocols(const std::string& offered) {
  return absl::StrSplit(offered, absl::ByAnyChar(", \t"), absl::SkipEmpty());
}

}  // namespace

absl::Status CheckHostAndOrigin(const ListenAddress& listening, const std::string& host,
                                const std::optional<std::string>& origin,
                                const Proxying& proxying) {
  const std::string name = absl::AsciiStrToLower(host);
  // A foreign name that resolves to this machine would make a foreign page look like our own. Such
  // a page can send any X-Forwarded-Host, so that header excuses nothing here.
  if (listening.IsLoopback() && !NamesLoopback(name) &&
      std::ranges::count(proxying.public_origins, BareName(name), BareName) == 0) {
    return absl::PermissionDeniedError(
        "Host must be localhost, a loopback address, or the name in a --public-origin");
  }
  if (!origin) return absl::OkStatus();
  // A page of another origin cannot set X-Forwarded-Host without a CORS preflight, which this
  // server never grants.
  const std::string forwarded =
      absl::AsciiStrToLower(proxying.forwarded_host.substr(0, proxying.forwarded_host.find(',')));
  const std::string page = absl::AsciiStrToLower(*origin);
  if (IsOriginOf(page, name) || IsOriginOf(page, forwarded) ||
      std::ranges::count(proxying.public_origins, page) > 0) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      "Origin must be this server: other pages may not use it. A reverse proxy must send "
      "X-Forwarded-Host, or be named with --public-origin");
}

absl::StatusOr<std::string> ParseOrigin(const std::string& url) {
  const std::string origin = absl::AsciiStrToLower(absl::StripSuffix(url, "/"));
  const bool is_secure = origin.starts_with("https://");
  const bool has_scheme = is_secure || origin.starts_with("http://");
  if (!has_scheme || BareName(origin).empty() ||
      origin.find_first_of("/?#@* ", origin.find("://") + 3) != std::string::npos) {
    return BadInput("'%s' is not a URL with no path, such as https://game.example", url);
  }
  return std::string(absl::StripSuffix(origin, is_secure ? ":443" : ":80"));
}

std::string TokenInSubprotocols(const std::string& offered) {
  const std::string prefix = "bearer.";
  for (const std::string& name : SplitSubprotocols(offered)) {
    if (!name.starts_with(prefix)) continue;
    // No other character of a token needs encoding.
    return absl::StrReplaceAll(name.substr(prefix.size()),
                               {{"%2B", "+"}, {"%2F", "/"}, {"%3D", "="}});
  }
  return "";
}

bool OffersOurSubprotocol(const std::string& offered) {
  return std::ranges::count(SplitSubprotocols(offered), kSubprotocol) > 0;
}

}  // namespace enfilade
