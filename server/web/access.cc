#include "server/web/access.h"

#include <absl/strings/ascii.h>

namespace enfilade {
namespace {

// Any port will do, so that the server can be reached through a tunnel.
bool NamesLoopback(const std::string& host) {
  absl::StatusOr<ListenAddress> address = ParseListenAddress(host);
  if (!address.ok()) address = ParseListenAddress(host + ":80");
  return address.ok() && address->IsLoopback();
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

}  // namespace enfilade
