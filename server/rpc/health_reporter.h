// Keeps gRPC's health service in step with /readyz.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/support/server_interceptor.h>

namespace enfilade {

class HealthReporter {
 public:
  explicit HealthReporter(std::function<bool()> is_ready) : is_ready_(std::move(is_ready)) {}

  // An interceptor for the server's builder, so that each health call gets a fresh answer.
  std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeInterceptor();

  // From Start to Stop, `service` must live, and clients that watch it are told of changes.
  void Start(grpc::HealthCheckServiceInterface& service);
  void Stop();

  void Refresh();

 private:
  const std::function<bool()> is_ready_;
  std::mutex mutex_;
  grpc::HealthCheckServiceInterface* service_ = nullptr;
  std::optional<bool> reported_;
  std::jthread thread_;
};

}  // namespace enfilade
