// A match and its sessions on one thread, under a clock that the test moves.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "clients/cpp/snapshot_reader.h"
#include "core/sim/model.h"
#include "server/host/matches/live_match.h"
#include "server/host/sessions/session.h"
#include "tests/support/battle.h"

namespace enfilade {

// Flat ground with a player spawn on each side, and no end. Add spawns to it.
inline constexpr char kOpenField[] = R"(
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}, crowd: {}}
player_spawns:
  - {faction: red, at: [0, 0, 0], radius: 2, respawn_seconds: 1}
  - {faction: blue, at: [0, 0, 20], radius: 2, respawn_seconds: 1}
)";

// Ends within seconds, and red wins.
inline constexpr char kExecution[] = R"(
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [-20, 0, -20]}]
spawns:
  - {name: squad, faction: red, at: [0, 0, 0], count: 4, radius: 3}
  - {name: target, faction: blue, archetype: dummy, at: [0, 0, 8], count: 3, radius: 1}
)";

// A client that reads only when it is told to.
class RigClient {
 public:
  RigClient(const MatchRegistry& registry, const Instant& now, std::optional<Ticket> ticket = {})
      : now_(now), session_(registry, "test", now, {}, std::move(ticket)) {}

  template <typename Request>
  void Send(const Request& request) {
    session_.Receive(request, now_);
  }

  // Takes all that the session offers, and returns how many snapshots that was.
  int Read() {
    int snapshots = 0;
    while (std::optional<Outgoing> message = session_.Next(now_)) {
      if (const auto* info = std::get_if<v1::MatchInfo>(&*message)) {
        reader_.emplace(*info);
      } else if (reader_->Add(std::get<v1::Snapshot>(*message)).value()) {
        ++snapshots;
        events.insert(events.end(), snapshot().events().begin(), snapshot().events().end());
      }
    }
    return snapshots;
  }

  void Acknowledge() {
    if (!reader_) return;
    v1::PlayRequest play;
    v1::WatchAcknowledgedRequest watch;
    play.set_ack(snapshot().sequence());
    watch.set_ack(snapshot().sequence());
    snapshot().has_player() ? Send(play) : Send(watch);
  }

  const v1::MatchInfo& info() const { return reader_->match(); }
  const v1::Snapshot& snapshot() const { return reader_->snapshot(); }
  const std::map<uint32_t, v1::Character>& characters() const { return reader_->characters(); }
  const v1::Character& me() const { return snapshot().player().character(); }
  Session& session() { return session_; }
  absl::Status ending() const { return session_.ending().value_or(absl::OkStatus()); }

  std::vector<v1::Event> events;
  bool attentive = true;  // Reads and acknowledges after every tick.

 private:
  const Instant& now_;
  Session session_;
  std::optional<client::SnapshotReader> reader_;
};

class Rig {
 public:
  explicit Rig(const std::string& yaml) : Rig(ModelFromYaml(yaml)) {}
  explicit Rig(std::shared_ptr<const Model> model, int max_players = kDefaultMaxPlayers,
               int row_bytes_per_second = kDefaultRowBytesPerSecond)
      : match_(std::make_shared<LiveMatch>(
            std::move(model), MatchOptions{.seed = 7,
                                           .intermission_seconds = 1,
                                           .max_players = max_players,
                                           .row_bytes_per_second = row_bytes_per_second})) {
    EXPECT_TRUE(registry_.Add(match_).ok());
  }

  RigClient& Connect(const std::optional<Ticket>& ticket = {}) {
    return clients_.emplace_back(registry_, now_, ticket);
  }

  RigClient& Play(const std::string& name = "", const std::string& faction = "") {
    v1::PlayRequest request;
    request.mutable_join()->set_name(name);
    request.mutable_join()->set_faction(faction);
    request.mutable_join()->set_encoding(v1::ENCODING_COMPACT);
    Connect().Send(request);
    return clients_.back();
  }

  RigClient& Watch(const v1::WatchRequest& view = {}) {
    v1::WatchAcknowledgedRequest request;
    *request.mutable_watch() = view;
    Connect().Send(request);
    return clients_.back();
  }

  void Run(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      now_ += std::chrono::nanoseconds(std::chrono::seconds(1)) / match_->info().tick_rate();
      match_->Advance(executor_, now_);
      for (RigClient& client : clients_) {
        if (client.attentive && client.Read() > 0) client.Acknowledge();
      }
    }
  }

  // A command in protobuf's text format, which is then run for a tick.
  void Command(const std::string& text) {
    Commands commands;
    *commands.Add() = ParseCommand(text);
    EXPECT_EQ(match_->Queue(commands), absl::OkStatus());
    Run(1);
  }

  LiveMatch& match() { return *match_; }
  const MatchRegistry& registry() const { return registry_; }

 private:
  SerialExecutor executor_;
  Instant now_;
  std::shared_ptr<LiveMatch> match_;
  MatchRegistry registry_;
  std::deque<RigClient> clients_;
};

inline const v1::Character* Named(const RigClient& client, const std::string& name) {
  for (const auto& [id, character] : client.characters()) {
    if (character.name() == name) return &character;
  }
  return nullptr;
}

template <typename Request>
void SendText(RigClient& client, const std::string& text) {
  Request request;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request)) << text;
  client.Send(request);
}

inline int CountEvents(const RigClient& client, v1::Event::KindCase kind,
                       const std::string& actor) {
  return static_cast<int>(std::ranges::count_if(client.events, [&](const v1::Event& event) {
    return event.kind_case() == kind && event.actor() == actor;
  }));
}

}  // namespace enfilade
