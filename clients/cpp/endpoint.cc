#include "clients/cpp/endpoint.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

namespace enfilade::client {

Endpoint::Endpoint(const std::string& target, const ClientOptions& options)
    : options_status(CheckClientOptions(options)), token(options.token) {
  if (!options_status.ok()) return;

  grpc::ChannelArguments arguments;
  // Or every Client of a process would share one TCP connection.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // A game's traffic does not belong in the web proxy that the environment may name.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  std::shared_ptr<grpc::ChannelCredentials> credentials = grpc::InsecureChannelCredentials();
  if (!options.tls_ca.empty()) {
    credentials = grpc::SslCredentials({.pem_root_certs = options.tls_ca});
    if (!options.tls_name.empty()) arguments.SetSslTargetNameOverride(options.tls_name);
  }
  stub = v1::MatchService::NewStub(grpc::CreateCustomChannel(target, credentials, arguments));
}

absl::Status Endpoint::Prepare(grpc::ClientContext& context) const {
  if (!token.empty()) context.AddMetadata("authorization", "Bearer " + token);
  return options_status;
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

absl::Status EndingOfStream(const grpc::Status& status) {
  return status.ok() ? absl::CancelledError("the server closed the stream") : FromGrpc(status);
}

}  // namespace enfilade::client
