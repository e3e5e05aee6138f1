#include "server/rpc/health_rpcs.h"

#include <chrono>

#include "enfilade/v1/control_service.grpc.pb.h"
#include "enfilade/v1/match_service.grpc.pb.h"

namespace enfilade {

struct HealthRpcs::Watcher : StreamCall<Request, grpc::ServerAsyncWriter<Response>> {
  std::optional<Response::ServingStatus> told;
  grpc::Alarm timer;
  bool has_left = false;
};

HealthRpcs::Response::ServingStatus HealthRpcs::StatusOf(const std::string& service) const {
  if (!service.empty() && service != v1::MatchService::service_full_name() &&
      service != v1::ControlService::service_full_name())
    return Response::SERVICE_UNKNOWN;
  return is_ready_() ? Response::SERVING : Response::NOT_SERVING;
}

grpc::Status HealthRpcs::Check(grpc::ServerContext* /*context*/, const Request* request,
                               Response* response) {
  response->set_status(StatusOf(request->service()));
  if (response->status() != Response::SERVICE_UNKNOWN) return grpc::Status::OK;
  return {grpc::StatusCode::NOT_FOUND, "there is no such service"};
}

void HealthRpcs::AcceptWatchersOn(StreamLoop& loop) {
  loop.Accept<Watcher>(
      [this](Watcher& call, grpc::ServerCompletionQueue* queue, Sequel* then) {
        RequestWatch(&call.context, &call.request, &call.wire, queue, queue, then);
      },
      [this, &loop](const std::shared_ptr<Watcher>& watcher) {
        watcher->on_end = [&has_left = watcher->has_left] { has_left = true; };
        Report(watcher, loop);
      });
}

// Tells of a change, or else looks again in a moment.
void HealthRpcs::Report(const std::shared_ptr<Watcher>& watcher, StreamLoop& loop) const {
  constexpr std::chrono::milliseconds kPeriod(250);
  Sequel* const again = Then([this, watcher, &loop](bool ok) {
    if (ok && !watcher->has_left) Report(watcher, loop);
  });
  Response response;
  response.set_status(StatusOf(watcher->request.service()));
  if (std::exchange(watcher->told, response.status()) != response.status()) {
    watcher->wire.Write(response, again);
  } else {
    watcher->timer.Set(loop.queue(), std::chrono::system_clock::now() + kPeriod, again);
  }
}

}  // namespace enfilade
