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

  // For the server's builder. With it, each call of the health service gets a fresh answer.
  std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> MakeInterceptor();

  // Between these two, `service` must live, and those who watch it are told of changes.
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
