#include "server/host/sessions/connection.h"

#include <atomic>
#include <condition_variable>
#include <thread>

#include <gtest/gtest.h>

#include "core/base/system/thread_pool.h"
#include "server/host/match_driver.h"
#include "server/host/sessions/send_pool.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

// A transport with room for one message, which checks the promises of Connection.
class Mailbox final : public Connection {
 public:
  explicit Mailbox(const MatchRegistry& registry) : Connection(registry, "mailbox") {}

  // Waits for a message, or gives nothing once the stream is closed.
  std::optional<Outgoing> Take() {
    std::unique_lock lock(box_mutex_);
    changed_.wait(lock, [&] { return message_ || status_; });
    std::optional<Outgoing> message = std::exchange(message_, std::nullopt);
    lock.unlock();
    if (message) OnSent(!aborted);
    return message;
  }

  absl::Status status() const { return status_.value(); }

  std::atomic<bool> aborted = false;

 private:
  void Send(Outgoing message) override {
    const std::lock_guard lock(box_mutex_);
    EXPECT_FALSE(message_ || status_);
    message_ = std::move(message);
    changed_.notify_all();
  }

  void Close(const absl::Status& why) override {
    const std::lock_guard lock(box_mutex_);
    EXPECT_FALSE(message_ || status_);
    status_ = why;
    changed_.notify_all();
  }

  void Abort() override { aborted = true; }

  std::mutex box_mutex_;
  std::condition_variable changed_;
  std::optional<Outgoing> message_;
  std::optional<absl::Status> status_;
};

// Plays for some snapshots and leaves, and returns the last input that the server applied.
uint32_t PlayThroughMailbox(const MatchRegistry& registry, SendPool& send_pool,
                            uint32_t snapshots) {
  const auto mailbox = std::make_shared<Mailbox>(registry);
  send_pool.Add(mailbox);
  v1::PlayRequest join;
  join.mutable_join()->set_encoding(v1::ENCODING_COMPACT);
  mailbox->OnRequest(join);
  client::SnapshotReader reader(std::get<v1::MatchInfo>(mailbox->Take().value()));
  while (std::optional<Outgoing> message = mailbox->Take()) {
    EXPECT_TRUE(reader.Add(std::get<v1::Snapshot>(*message)).ok());
    const uint32_t sequence = reader.snapshot().sequence();
    v1::PlayRequest request;
    request.set_ack(sequence);
    request.add_inputs()->set_sequence(sequence);
    mailbox->OnRequest(request);
    if (sequence == snapshots) mailbox->End(absl::OkStatus());
  }
  EXPECT_EQ(mailbox->status(), absl::OkStatus());
  return reader.snapshot().player().last_input();
}

TEST(Connection, ServesPlayersWhoComeAndGoOnTheirOwnThreads) {
  Rig rig(std::string(kOpenField) + "tick_rate: 128");
  ThreadPool pool(2);
  SendPool send_pool(2);
  MatchDriver driver(rig.registry().Find("").value(), pool, send_pool);
  {
    std::vector<std::jthread> players(6);
    for (std::jthread& player : players) {
      player = std::jthread([&] {
        for (int visit = 0; visit < 3; ++visit) {
          EXPECT_GT(PlayThroughMailbox(rig.registry(), send_pool, 40), 0);
        }
      });
    }
  }
  EXPECT_GE(driver.Stop(absl::UnavailableError("closing")).ticks, 120);
}

TEST(Connection, BreaksAStreamThatNobodyReads) {
  Rig rig(kOpenField);
  Mailbox mailbox(rig.registry());
  mailbox.OnRequest(v1::WatchRequest());
  rig.Run(5);
  mailbox.Pump(Clock::now());
  EXPECT_FALSE(mailbox.aborted);
  mailbox.Pump(Clock::now() + 2 * kSilenceLimit);
  EXPECT_TRUE(mailbox.aborted);
  mailbox.Take();
  EXPECT_TRUE(absl::IsDeadlineExceeded(mailbox.status()));
}

TEST(SendPool, EndsStreamsThatArriveDuringShutdown) {
  Rig rig(kOpenField);
  SendPool send_pool(1);
  const auto early = std::make_shared<Mailbox>(rig.registry());
  const auto late = std::make_shared<Mailbox>(rig.registry());
  send_pool.Add(early);
  send_pool.EndAll(absl::UnavailableError("closing"));
  send_pool.Add(late);
  EXPECT_EQ(early->status(), absl::UnavailableError("closing"));
  EXPECT_EQ(late->status(), absl::UnavailableError("closing"));
}

}  // namespace
}  // namespace enfilade
