// gRPC's health service, in step with /readyz. The library's own would start threads that poll
// every socket beside the stream loops, and wake for each message.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grpc/health/v1/health.grpc.pb.h"
#include "server/rpc/stream_loop.h"

namespace enfilade {

class HealthRpcs final
    : public grpc::health::v1::Health::WithAsyncMethod_Watch<grpc::health::v1::Health::Service> {
 public:
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;

  explicit HealthRpcs(std::function<bool()> is_ready) : is_ready_(std::move(is_ready)) {}

  grpc::Status Check(grpc::ServerContext* context, const Request* request,
                     Response* response) override;
  void AcceptWatchersOn(StreamLoop& loop);

 private:
  struct Watcher;

  Response::ServingStatus StatusOf(const std::string& service) const;
  void Report(const std::shared_ptr<Watcher>& watcher, StreamLoop& loop) const;

  const std::function<bool()> is_ready_;
};

}  // namespace enfilade
