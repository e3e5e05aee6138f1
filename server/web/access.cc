#include "server/web/access.h"

#include <algorithm>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

namespace enfilade {
namespace {

// Any port will do, so that the server can be reached through a tunnel.
bool NamesLoopback(const std::string& host) {
  absl::StatusOr<ListenAddress> address = ParseListenAddress(host);
  if (!address.ok()) address = ParseListenAddress(host + ":80");
  return address.ok() && address->IsLoopback();
}

std::vector<std::string> SplitSubprotocols(const std::string& offered) {
  return absl::StrSplit(offered, absl::ByAnyChar(", \t"), absl::SkipEmpty());
}

}  // namespace

absl::Status CheckHostAndOrigin(const ListenAddress& listening, const std::string& host,
                                const std::optional<std::string>& origin) {
  const std::string name = absl::AsciiStrToLower(host);
  // A foreign name that resolves to this machine would make a foreign page look like our own.
  if (listening.IsLoopback() && !NamesLoopback(name)) {
    return absl::PermissionDeniedError("Host must be localhost or a loopback address");
  }
  if (!origin) return absl::OkStatus();
  const std::string page = absl::AsciiStrToLower(*origin);
  if (page == "http://" + name || page == "https://" + name) return absl::OkStatus();
  return absl::PermissionDeniedError("Origin must be this server: other pages may not use it");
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
