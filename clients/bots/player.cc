#include "clients/bots/player.h"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include "clients/bots/bot.h"
#include "clients/bots/visit.h"

namespace enfilade::bots {
namespace {

class MeasuredPlayer {
 public:
  MeasuredPlayer(EventLoop& loop, const PlayerSetup& setup, int number)
      : line_(loop, setup.options), bot_(line_, setup.spawns, setup.options.seed + number) {
    line_.Open(JoinFor(setup.options), [this, &setup] {
      return Answer(Clock::now() < setup.measure_from ? warm_up_ : tally_);
    });
  }

  void Cancel() { line_.Cancel(); }

  Tally Finish(bool was_stopped) {
    if (!was_stopped || !absl::IsCancelled(line_.ending())) tally_.status = line_.ending();
    return std::move(tally_);
  }

 private:
  absl::Status Answer(Tally& tally) {
    const Clock::time_point received = Clock::now();
    MeasureDelivery(received, tally);
    MeasurePace(tally);
    CountDeeds(tally);
    absl::StatusOr<v1::PlayerInput> input = bot_.Decide(line_.view());
    if (!input.ok()) return input.status();
    // No tick follows a round's last, so an input now would be timed across the pause.
    if (snapshot().ended()) {
      unapplied_.clear();
      return absl::OkStatus();
    }
    const Clock::time_point sent = Clock::now();
    unapplied_.emplace_back(line_.Send(*std::move(input)), sent);
    ++tally.inputs;
    tally.think_time.Add(Milliseconds(Clock::now() - received));
    return absl::OkStatus();
  }

  const v1::Snapshot& snapshot() const { return line_.view().snapshot(); }

  void MeasureDelivery(Clock::time_point received, Tally& tally) {
    ++tally.snapshots;
    tally.skipped += snapshot().skipped();
    tally.bytes += line_.bytes_received() - std::exchange(bytes_, line_.bytes_received());
    tally.snapshot_age.Add(AgeInMilliseconds(snapshot()));
    while (!unapplied_.empty() && unapplied_.front().first <= snapshot().player().last_input()) {
      tally.input_latency.Add(Milliseconds(received - unapplied_.front().second));
      unapplied_.pop_front();
    }
  }

  void MeasurePace(Tally& tally) {
    if (snapshot().round() == round_) {
      tally.ticks += snapshot().tick() - tick_;
      tally.tick_seconds += snapshot().server_time() - server_time_;
    }
    round_ = snapshot().round();
    tick_ = snapshot().tick();
    server_time_ = snapshot().server_time();
  }

  void CountDeeds(Tally& tally) const {
    const std::string& me = snapshot().player().character().name();
    for (const v1::Event& event : snapshot().events()) {
      if (event.has_objective_changed() && event.actor() == me &&
          event.objective_changed().change() != "dropped")
        ++tally.objectives;
      if (!event.has_killed()) continue;
      if (event.actor() == me) ++tally.deaths;
      if (event.killed().by() == me && !IsInViewAsFriend(event.actor())) ++tally.kills;
    }
  }

  bool IsInViewAsFriend(const std::string& name) const {
    const std::optional<v1::Character> named = line_.view().Named(name);
    return named && named->faction() == snapshot().player().character().faction();
  }

  Line line_;
  Bot bot_;
  Tally warm_up_;
  Tally tally_;
  std::deque<std::pair<uint32_t, Clock::time_point>> unapplied_;

  // As of the snapshot before.
  uint64_t bytes_ = 0;
  uint32_t round_ = 0;
  uint32_t tick_ = 0;
  double server_time_ = 0;
};

}  // namespace

void Tally::Add(const Tally& other) {
  snapshots += other.snapshots;
  skipped += other.skipped;
  inputs += other.inputs;
  kills += other.kills;
  deaths += other.deaths;
  objectives += other.objectives;
  bytes += other.bytes;
  ticks += other.ticks;
  tick_seconds += other.tick_seconds;
  snapshot_age.Add(other.snapshot_age);
  input_latency.Add(other.input_latency);
  think_time.Add(other.think_time);
}

std::vector<Tally> PlayWell(const PlayerSetup& setup, int first, int step,
                            const std::stop_token& stop) {
  EventLoop loop;
  std::deque<MeasuredPlayer> players;
  for (int number = first; number < setup.options.bots; number += step)
    players.emplace_back(loop, setup, number);
  const std::stop_callback cancel(stop,
                                  [&] { std::ranges::for_each(players, &MeasuredPlayer::Cancel); });
  loop.Run();
  std::vector<Tally> tallies;
  tallies.reserve(players.size());
  for (MeasuredPlayer& player : players) tallies.push_back(player.Finish(stop.stop_requested()));
  return tallies;
}

}  // namespace enfilade::bots
