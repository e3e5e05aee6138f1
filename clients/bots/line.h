// One bot's own connection: its Play stream and its queries, none of which ever waits.
#pragma once

#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "clients/bots/event_loop.h"
#include "clients/bots/swarm.h"
#include "clients/cpp/endpoint.h"

namespace enfilade::bots {

// For the loop's thread, apart from Cancel. It must last until the loop has run out.
class Line {
 public:
  Line(EventLoop& loop, const SwarmOptions& options)
      : loop_(loop), endpoint_(options.target, options.client) {}

  // Calls `on_snapshot` for each whole one. An error from that ends the stream.
  void Open(const v1::Join& join, std::function<absl::Status()> on_snapshot);
  void Cancel() { context_.TryCancel(); }

  const client::SnapshotReader& view() const { return *reader_; }
  uint64_t bytes_received() const { return bytes_received_; }
  // Why the stream ended.
  const absl::Status& ending() const { return ending_; }

  // The input goes with the snapshot's acknowledgement. Returns the sequence number that it got.
  uint32_t Send(v1::PlayerInput input);

  std::future<absl::StatusOr<v1::FindPathResponse>> FindPath(const v1::FindPathRequest& request);
  std::future<absl::StatusOr<v1::CheckSightResponse>> CheckSight(
      const v1::CheckSightRequest& request);

 private:
  template <typename Response, typename Request, typename Start>
  std::future<absl::StatusOr<Response>> Query(Start start, const Request& request);

  void Read();
  absl::Status Take(v1::PlayResponse& response);
  void Flush();

  EventLoop& loop_;
  client::Endpoint endpoint_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>> call_;
  std::function<absl::Status()> on_snapshot_;

  v1::PlayResponse response_;
  std::optional<client::SnapshotReader> reader_;
  uint64_t bytes_received_ = 0;

  v1::PlayRequest unsent_;  // gRPC takes one write at a time, so what comes meanwhile gathers here.
  bool is_writing_ = false;
  uint32_t sequence_ = 0;

  grpc::Status last_status_;
  absl::Status ending_;
};

}  // namespace enfilade::bots
