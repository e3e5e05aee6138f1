// One short HTTP exchange, for the health check and the Agones sidecar.
#pragma once

#include <chrono>
#include <string>

#include <absl/status/statusor.h>

#include "server/ops/listen_address.h"

namespace enfilade {

struct HttpQuestion {
  std::string method = "GET";
  std::string path;
  std::string json;  // The body, if there is one.
  // The server's certificate is not checked, so nothing secret may be sent.
  bool tls = false;
  // The time limit for the whole exchange.
  std::chrono::milliseconds patience{1000};
};

struct HttpAnswer {
  int status = 0;
  std::string body;
};

// Fails with DEADLINE_EXCEEDED or UNAVAILABLE if nothing answers, and with DATA_LOSS if what
// answers is not HTTP.
absl::StatusOr<HttpAnswer> AskHttp(const ListenAddress& address, const HttpQuestion& question);

}  // namespace enfilade
