// The certificate and key with which both ports speak TLS.
#pragma once

#include <memory>
#include <string>

#include <absl/status/statusor.h>

struct ssl_ctx_st;

namespace enfilade {

struct TlsIdentity {
  // gRPC takes the PEM text, and the web server takes OpenSSL's context.
  std::string certificate_chain;
  std::string private_key;
  std::shared_ptr<ssl_ctx_st> context;
};

// Fails unless both files are PEM, and the key is the certificate's and has no password.
absl::StatusOr<TlsIdentity> LoadTlsIdentity(const std::string& certificate_path,
                                            const std::string& key_path);

}  // namespace enfilade
