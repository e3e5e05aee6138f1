// The two halves of a comparison of the server with bare gRPC. scripts/checks/network_cpu.py runs
// it.
//
//   stream_bench serve BYTES HERTZ            prints its address, and runs until its input closes
//   stream_bench play TARGET PLAYERS SECONDS  prints what it received, as JSON
//
// The bare server sends each Play stream a message of BYTES every tick, and discards what it reads.
// The players run about and fire, and make no queries, so that either server does only stream work.
#include <atomic>
#include <chrono>
#include <cmath>
#include <iostream>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/synchronization/mutex.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "clients/cpp/client.h"
#include "enfilade/v1/match_service.grpc.pb.h"

namespace enfilade {
namespace {

using Clock = std::chrono::steady_clock;
using PlayReactor = grpc::ServerBidiReactor<v1::PlayRequest, v1::PlayResponse>;

class BareStream;

struct BareStreams {
  std::recursive_mutex mutex;
  std::set<BareStream*> open;
};

class BareStream final : public PlayReactor {
 public:
  explicit BareStream(BareStreams& streams) : streams_(streams) {
    const std::lock_guard lock(streams_.mutex);
    streams_.open.insert(this);
    StartRead(&request_);
  }

  void Send(const v1::PlayResponse& response) {
    if (!is_writing_.exchange(true)) StartWrite(&response);
  }

  void OnWriteDone(bool /*ok*/) override { is_writing_ = false; }

  void OnReadDone(bool ok) override {
    if (ok) return StartRead(&request_);
    const std::lock_guard lock(streams_.mutex);
    streams_.open.erase(this);
    Finish(grpc::Status::OK);
  }

  void OnDone() override { delete this; }

 private:
  BareStreams& streams_;
  v1::PlayRequest request_;
  std::atomic<bool> is_writing_ = false;
};

class BareService final
    : public v1::MatchService::WithCallbackMethod_Play<v1::MatchService::Service> {
 public:
  explicit BareService(int bytes) {
    constexpr int kFramingBytes = 6;
    response_.mutable_snapshot()->set_winner(std::string(std::max(bytes - kFramingBytes, 1), 'x'));
  }

  PlayReactor* Play(grpc::CallbackServerContext* /*context*/) override {
    return new BareStream(streams_);
  }

  void Tick() {
    const std::lock_guard lock(streams_.mutex);
    for (BareStream* stream : std::vector(streams_.open.begin(), streams_.open.end())) {
      stream->Send(response_);
    }
  }

 private:
  v1::PlayResponse response_;
  BareStreams streams_;
};

int ServeBare(int bytes, int hertz) {
  BareService service(bytes);
  int port = 0;
  grpc::ServerBuilder builder;
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  builder.RegisterService(&service);
  const std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr) return 1;
  std::cout << "127.0.0.1:" << port << '\n' << std::flush;

  const std::jthread ticker([&](const std::stop_token& stop) {
    const std::chrono::nanoseconds period(1'000'000'000 / hertz);
    for (Clock::time_point due = Clock::now(); !stop.stop_requested(); due += period) {
      std::this_thread::sleep_until(due);
      service.Tick();
    }
  });
  std::cin.get();
  server->Shutdown(std::chrono::system_clock::now());
  return 0;
}

struct Received {
  std::atomic<uint64_t> snapshots = 0;
  std::atomic<uint64_t> bytes = 0;
  std::atomic<int> errors = 0;
};

v1::PlayerInput RoamingInput(int player, int tick) {
  const int leg = tick / 90;
  const auto heading = static_cast<float>(player + 2 * leg);
  v1::PlayerInput input;
  input.set_move_x(std::sin(heading));
  input.set_move_z(std::cos(heading));
  input.set_facing(std::fmod(heading * 57.2958F, 360.0F));
  input.set_fire(tick % 90 < 10);
  return input;
}

absl::Status Roam(const std::string& target, int player, Clock::time_point end, Received& total) {
  client::Client client(target);
  v1::Join join;
  join.set_encoding(v1::ENCODING_COMPACT);
  const auto opened = client.Play(join);
  if (!opened.ok()) return opened.status();
  client::PlayStream& stream = **opened;
  stream.LeaveEffectsPacked();
  const uint64_t greeting_bytes = stream.bytes_received();
  for (int tick = 0; Clock::now() < end; ++tick) {
    if (absl::Status status = stream.Next(); !status.ok()) return status;
    stream.Send(RoamingInput(player, tick));
    ++total.snapshots;
  }
  total.bytes += stream.bytes_received() - greeting_bytes;
  return absl::OkStatus();
}

int PlayThinly(const std::string& target, int players, int seconds) {
  const client::Client keeps_grpc_running(target);
  const Clock::time_point end = Clock::now() + std::chrono::seconds(seconds);
  Received total;
  std::vector<std::jthread> threads(players);
  for (int player = 0; player < players; ++player) {
    threads[player] = std::jthread([&, player] {
      const absl::Status status = Roam(target, player, end, total);
      if (!status.ok() && total.errors++ == 0) std::cerr << "error: " << status << '\n';
    });
  }
  threads.clear();
  std::cout << "{\"snapshots\": " << total.snapshots << ", \"bytes\": " << total.bytes << "}\n";
  return total.errors == 0 ? 0 : 1;
}

}  // namespace
}  // namespace enfilade

int main(int argc, char** argv) {
  // Debian builds Abseil with this on, which makes each of gRPC's locks walk the stack.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const std::vector<std::string> words(argv + 1, argv + argc);
  int first = 0;
  int second = 0;
  const bool has_numbers = argc > 3 && absl::SimpleAtoi(argv[argc - 2], &first) &&
                           absl::SimpleAtoi(argv[argc - 1], &second) && first > 0 && second > 0;
  if (has_numbers && words.size() == 3 && words[0] == "serve") {
    return enfilade::ServeBare(first, second);
  }
  if (has_numbers && words.size() == 4 && words[0] == "play") {
    return enfilade::PlayThinly(words[1], first, second);
  }
  std::cerr << "usage: stream_bench serve BYTES HERTZ | play TARGET PLAYERS SECONDS\n";
  return 2;
}
