#include "clients/bots/line.h"

#include <chrono>
#include <utility>

namespace enfilade::bots {

void Line::Open(const v1::Join& join, std::function<absl::Status()> on_snapshot) {
  ending_ = endpoint_.Prepare(context_);
  if (!ending_.ok()) return;
  on_snapshot_ = std::move(on_snapshot);
  *unsent_.mutable_join() = join;
  call_ = endpoint_.stub->AsyncPlay(&context_, loop_.queue(), loop_.Then([this](bool ok) {
    if (ok) Flush();
    Read();
  }));
}

void Line::Read() {
  call_->Read(&response_, loop_.Then([this](bool ok) {
    if (!ok) {
      call_->Finish(&last_status_, loop_.Then([this](bool /*ok*/) {
        ending_.Update(client::EndingOfStream(last_status_));
      }));
      return;
    }
    if (ending_.ok()) ending_ = Take(response_);
    if (!ending_.ok()) Cancel();
    Read();
  }));
}

absl::Status Line::Take(v1::PlayResponse& response) {
  bytes_received_ += response.ByteSizeLong();
  if (!reader_) reader_.emplace(response.match()).LeaveEffectsPacked();
  if (!response.has_snapshot()) return absl::OkStatus();
  const absl::StatusOr<bool> is_whole = reader_->Add(std::move(*response.mutable_snapshot()));
  if (!is_whole.ok() || !*is_whole) return is_whole.status();
  absl::Status answered = on_snapshot_();
  unsent_.set_ack(view().snapshot().sequence());
  Flush();
  return answered;
}

uint32_t Line::Send(v1::PlayerInput input) {
  input.set_sequence(++sequence_);
  *unsent_.add_inputs() = std::move(input);
  return sequence_;
}

void Line::Flush() {
  if (is_writing_ || (!unsent_.has_join() && unsent_.ack() == 0)) return;
  is_writing_ = true;
  call_->Write(unsent_, loop_.Then([this](bool ok) {
    if (!ok) return;  // The read will find out why.
    is_writing_ = false;
    Flush();
  }));
  unsent_.Clear();
}

template <typename Response, typename Request, typename Start>
std::future<absl::StatusOr<Response>> Line::Query(Start start, const Request& request) {
  struct Call {
    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientAsyncResponseReader<Response>> reader;
    Response response;
    grpc::Status status;
    std::promise<absl::StatusOr<Response>> answer;
  };
  const auto call = std::make_shared<Call>();
  endpoint_.Prepare(call->context).IgnoreError();  // The stream opened with the same options.
  call->context.set_deadline(std::chrono::system_clock::now() + client::kQueryDeadline);
  call->reader = ((*endpoint_.stub).*start)(&call->context, request, loop_.queue());
  call->reader->Finish(&call->response, &call->status, loop_.Then([call](bool /*ok*/) {
    if (call->status.ok()) return call->answer.set_value(std::move(call->response));
    call->answer.set_value(client::FromGrpc(call->status));
  }));
  return call->answer.get_future();
}

std::future<absl::StatusOr<v1::FindPathResponse>> Line::FindPath(
    const v1::FindPathRequest& request) {
  return Query<v1::FindPathResponse>(&v1::MatchService::Stub::AsyncFindPath, request);
}

std::future<absl::StatusOr<v1::CheckSightResponse>> Line::CheckSight(
    const v1::CheckSightRequest& request) {
  return Query<v1::CheckSightResponse>(&v1::MatchService::Stub::AsyncCheckSight, request);
}

}  // namespace enfilade::bots
