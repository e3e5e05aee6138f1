#include "server/rpc/health_reporter.h"

#include <chrono>
#include <condition_variable>
#include <string_view>
#include <utility>

namespace enfilade {
namespace {

// gRPC asks it for an interceptor as each call begins, before the call's handler runs.
class RefreshBeforeHealthCalls final
    : public grpc::experimental::ServerInterceptorFactoryInterface {
 public:
  explicit RefreshBeforeHealthCalls(HealthReporter& reporter) : reporter_(reporter) {}

  grpc::experimental::Interceptor* CreateServerInterceptor(
      grpc::experimental::ServerRpcInfo* call) override {
    const std::string_view path = call->method() == nullptr ? "" : call->method();
    if (path.starts_with("/grpc.health.v1.Health/")) reporter_.Refresh();
    return nullptr;
  }

 private:
  HealthReporter& reporter_;
};

}  // namespace

std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface>
HealthReporter::MakeInterceptor() {
  return std::make_unique<RefreshBeforeHealthCalls>(*this);
}

void HealthReporter::Start(grpc::HealthCheckServiceInterface& service) {
  service_ = &service;
  thread_ = std::jthread([this](const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPeriod(250);
    std::mutex mutex;
    std::condition_variable_any sleep;
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
      Refresh();
      sleep.wait_for(lock, stop, kPeriod, [] { return false; });
    }
  });
}

void HealthReporter::Stop() {
  thread_ = {};
  const std::lock_guard lock(mutex_);
  std::exchange(service_, nullptr)->Shutdown();
}

void HealthReporter::Refresh() {
  const std::lock_guard lock(mutex_);
  if (service_ == nullptr) return;
  const bool ready = is_ready_();
  if (std::exchange(reported_, ready) != ready) service_->SetServingStatus(ready);
}

}  // namespace enfilade
