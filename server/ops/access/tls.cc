#include "server/ops/access/tls.h"

#include <openssl/ssl.h>

#include "core/base/status.h"
#include "server/ops/small_file.h"

namespace enfilade {

absl::StatusOr<TlsIdentity> LoadTlsIdentity(const std::string& certificate_path,
                                            const std::string& key_path) {
  TlsIdentity identity;
  ASSIGN_OR_RETURN(identity.certificate_chain, ReadSmallFile(certificate_path));
  ASSIGN_OR_RETURN(identity.private_key, ReadSmallFile(key_path));
  identity.context.reset(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* const context = identity.context.get();
  if (context == nullptr) return absl::InternalError("OpenSSL cannot be started");

  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // Without this, OpenSSL would ask for a password on the terminal.
  SSL_CTX_set_default_passwd_cb(context, [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(context, certificate_path.c_str()) != 1) {
    return BadInput("--tls-cert: %s is not a usable PEM certificate", certificate_path);
  }
  if (SSL_CTX_use_PrivateKey_file(context, key_path.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(context) != 1) {
    return BadInput("--tls-key: %s is not the certificate's key, as PEM with no password",
                    key_path);
  }
  return identity;
}

}  // namespace enfilade
