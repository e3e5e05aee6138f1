#include "server/rpc/credentials.h"

#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <grpc/grpc.h>
#include <grpc/grpc_security.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

std::string_view TextOfSlice(const grpc_slice& slice) {
  return {reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)), GRPC_SLICE_LENGTH(slice)};
}

void AuthorizeCall(void* tokens, grpc_auth_context* /*context*/, const grpc_metadata* metadata,
                   size_t count, grpc_process_auth_metadata_done_cb done, void* call) {
  std::string_view path;
  std::string token;
  int tokens_sent = 0;
  for (const grpc_metadata& entry : std::span(metadata, count)) {
    const std::string_view key = TextOfSlice(entry.key);
    if (key == ":path") path = TextOfSlice(entry.value);
    if (key != "authorization") continue;
    token = BearerToken(TextOfSlice(entry.value));
    ++tokens_sent;
  }
  // The call reads the token again, and must not be able to find another than the one checked here.
  const absl::Status verdict =
      tokens_sent > 1 ? absl::UnauthenticatedError("a call may have only one 'authorization'")
                      : static_cast<const Tokens*>(tokens)->Authorize(token, path);
  done(call, nullptr, 0, nullptr, 0, static_cast<grpc_status_code>(verdict.raw_code()),
       verdict.ok() ? nullptr : MessageOf(verdict).c_str());
}

// gRPC's C++ classes allow a check of metadata only with TLS. Its C interface allows one without.
class PolicyCredentials final : public grpc::ServerCredentials {
 public:
  explicit PolicyCredentials(PortPolicy policy) : policy_(std::move(policy)) {}

 private:
  // The policy is the only check, so another is a mistake in the program.
  void SetAuthMetadataProcessor(
      const std::shared_ptr<grpc::AuthMetadataProcessor>& /*processor*/) override {
    std::abort();
  }

  int AddPortToServer(const std::string& address, grpc_server* server) override {
    grpc_server_credentials* const credentials = MakeCoreCredentials();
    if (!policy_.tokens.empty()) {
      const auto destroy = [](void* tokens) { delete static_cast<Tokens*>(tokens); };
      grpc_server_credentials_set_auth_metadata_processor(
          credentials, {AuthorizeCall, destroy, new Tokens(policy_.tokens)});
    }
    const int port = grpc_server_add_http2_port(server, address.c_str(), credentials);
    grpc_server_credentials_release(credentials);
    return port;
  }

  grpc_server_credentials* MakeCoreCredentials() const {
    if (!policy_.tls) return grpc_insecure_server_credentials_create();
    grpc_ssl_pem_key_cert_pair pair{policy_.tls->private_key.c_str(),
                                    policy_.tls->certificate_chain.c_str()};
    return grpc_ssl_server_credentials_create_ex(nullptr, &pair, 1,
                                                 GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE, nullptr);
  }

  const PortPolicy policy_;
};

}  // namespace

std::shared_ptr<grpc::ServerCredentials> MakeCredentials(const PortPolicy& policy) {
  return std::make_shared<PolicyCredentials>(policy);
}

}  // namespace enfilade
