// What each kind of client is told of a mode, and what a player may ask in one.
#include <gmock/gmock.h>

#include "core/sim/lookup.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The screen at x = -42 hides the two points from blue's spawn.
constexpr char kScreenedPoints[] = R"(
level: demo
mode: {kind: domination, warm_up: 0}
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: blue, at: [-44, 0, 0], radius: 0}, {faction: red, at: [-38, 0, 0], radius: 0}]
objectives:
  open: {kind: hold, at: [-38, 0, 0], radius: 2, seconds: 1}
  secret: {extends: open, public_owner: false, public_progress: false}
)";

constexpr char kBotsOnPoints[] = R"(
level: range
mode: {kind: domination, warm_up: 0.5, team_size: 5, respawn_seconds: 1}
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, -30], radius: 3}, {faction: blue, at: [0, 0, 30], radius: 3}]
objectives:
  a: {kind: hold, at: [0, 0, -20], seconds: 2}
  b: {kind: hold, at: [0, 0, 20], seconds: 2}
)";

v1::WatchRequest ViewOfSide(const std::string& faction) {
  v1::WatchRequest view;
  view.set_faction(faction);
  return view;
}

// Each as "OBJECTIVE by ACTOR".
std::vector<std::string> CapturesToldTo(const RigClient& client) {
  std::vector<std::string> captures;
  for (const v1::Event& event : client.events) {
    if (event.has_objective_changed())
      captures.push_back(event.objective_changed().objective() + " by " + event.actor());
  }
  return captures;
}

std::vector<std::string> OwnersToldTo(const RigClient& client) {
  std::vector<std::string> owners;
  for (const v1::ObjectiveState& objective : client.snapshot().objectives())
    owners.push_back(objective.owner());
  return owners;
}

TEST(Modes, ASideIsToldWhatIsPublicAndNotWhoDidIt) {
  Rig rig(kScreenedPoints);
  RigClient& red = rig.Play("rex", "red");
  RigClient& blue = rig.Play("bea", "blue");
  RigClient& red_watcher = rig.Watch(ViewOfSide("red"));
  RigClient& blue_watcher = rig.Watch(ViewOfSide("blue"));
  RigClient& spectator = rig.Watch();
  rig.Run(45);
  rig.Command("set_aim {faction: 'blue' text: 'Take it back'}");
  rig.Command("add_score {faction: 'red' points: 50 by: 'rex'}");
  ASSERT_EQ(Named(blue, "rex"), nullptr);

  for (const RigClient* client : {&red, &red_watcher, &spectator}) {
    EXPECT_THAT(CapturesToldTo(*client), ElementsAre("open by rex", "secret by rex"));
    EXPECT_THAT(OwnersToldTo(*client), ElementsAre("red", "red"));
    EXPECT_EQ(CountEvents(*client, v1::Event::kScored, "rex"), 1);
    EXPECT_THAT(client->snapshot().mode().aim(), HasSubstr("marked areas"));
  }
  for (const RigClient* client : {&blue, &blue_watcher}) {
    EXPECT_THAT(CapturesToldTo(*client), ElementsAre("open by "));
    EXPECT_THAT(OwnersToldTo(*client), ElementsAre("red", ""));
    EXPECT_EQ(CountEvents(*client, v1::Event::kScored, "rex"), 0);
    EXPECT_EQ(client->events.back().scored().points(), 50);
    EXPECT_EQ(client->snapshot().mode().aim(), "Take it back");
    EXPECT_GE(client->snapshot().scores(1).score(), 50);
    EXPECT_EQ(client->snapshot().scoreboard().lines(0).name(), "rex");
  }
  EXPECT_EQ(blue_watcher.snapshot().scores(1).alive(), 0);

  rig.Command("set_health {who: 'rex' health: 0}");
  EXPECT_EQ(CountEvents(blue, v1::Event::kKilled, "rex"), 1);
}

TEST(Modes, WithoutFogAPlayerGetsTheTruthAndItsOwnAim) {
  Rig rig(std::string(kScreenedPoints) + "fog_of_war: false");
  rig.Play("rex", "red");
  RigClient& blue = rig.Play("bea", "blue");
  rig.Run(45);
  rig.Command("set_aim {faction: 'blue' text: 'Take it back'}");
  EXPECT_THAT(OwnersToldTo(blue), ElementsAre("red", "red"));
  EXPECT_EQ(blue.snapshot().mode().aim(), "Take it back");
}

TEST(Modes, ASlowClientMissesNoneOfTheModesEvents) {
  Rig rig(kScreenedPoints);
  rig.Play("rex", "red");
  RigClient& slow = rig.Play("bea", "blue");
  rig.Run(1);
  slow.attentive = false;
  rig.Run(45);
  rig.Command("add_score {faction: 'blue' points: 1 by: 'bea'}");
  rig.Command("set_clock {seconds: 0.1 phase: 'wait'}");
  rig.Command("set_faction {who: 'rex' faction: 'blue'}");
  rig.Run(5);
  rig.Command("new_round {}");
  rig.Run(15);
  EXPECT_EQ(slow.Read(), 1);
  EXPECT_THAT(CapturesToldTo(slow), ElementsAre("open by "));
  EXPECT_EQ(CountEvents(slow, v1::Event::kScored, "bea"), 1);
  EXPECT_EQ(CountEvents(slow, v1::Event::kClockRanOut, ""), 1);
  EXPECT_EQ(CountEvents(slow, v1::Event::kFactionChanged, "rex"), 1);
  EXPECT_EQ(CountEvents(slow, v1::Event::kRoundBegan, ""), 1);
}

std::string ModeText(const v1::Snapshot& snapshot) {
  std::string text = snapshot.mode().DebugString() + snapshot.scoreboard().DebugString();
  for (const v1::ObjectiveState& objective : snapshot.objectives()) text += objective.DebugString();
  return text;
}

TEST(Modes, TheCompactEncodingSendsOnlyChangesAndTheReaderRestoresTheRest) {
  Rig rig(kBotsOnPoints);
  v1::WatchRequest compact;
  compact.set_encoding(v1::ENCODING_COMPACT);
  RigClient& plain = rig.Watch();
  RigClient& late = rig.Watch(compact);
  RigClient& raw = rig.Connect();
  raw.Send(compact);
  late.attentive = raw.attentive = false;
  std::set<std::string> different;
  int scoreboards_sent = 0;
  for (int tick = 1; tick <= 600; ++tick) {
    rig.Run(1);
    ASSERT_EQ(late.Read(), 1);
    if (tick % 5 == 0) late.Acknowledge();
    ASSERT_EQ(ModeText(late.snapshot()), ModeText(plain.snapshot())) << tick;
    ASSERT_EQ(plain.snapshot().has_start_tick(), plain.snapshot().mode().phase() != "warm_up");
    different.insert(plain.snapshot().scoreboard().DebugString());
    while (const std::optional<Outgoing> message = raw.session().Next({})) {
      if (const auto* snapshot = std::get_if<v1::Snapshot>(&*message)) {
        ASSERT_NE(snapshot->has_scoreboard(), snapshot->same_scoreboard());
        scoreboards_sent += snapshot->has_scoreboard() ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(plain.snapshot().objectives_size(), 2);
  EXPECT_GT(scoreboards_sent, 1);
  EXPECT_EQ(scoreboards_sent, different.size());
}

TEST(Modes, ACallOutReachesOnlyFriendsWhoWouldHearIt) {
  Rig rig(kBotsOnPoints);
  RigClient& spectator = rig.Watch();
  RigClient& watcher = rig.Watch(ViewOfSide("red"));
  RigClient& near = rig.Play("near", "red");
  RigClient& far = rig.Play("far", "red");
  rig.Run(1);
  std::set<std::string> outcomes;
  for (int tick = 0; tick < 1200; ++tick) {
    for (RigClient* client : {&spectator, &watcher, &near, &far}) client->events.clear();
    tick % 30 == 0 ? rig.Command("teleport {who: 'far' to {x: -45 z: -45}}") : rig.Run(1);
    for (const v1::Event& event : spectator.events) {
      if (!event.has_called_out()) continue;
      const auto was_told = [&](const RigClient& client) {
        return std::ranges::count(client.events, event.DebugString(), &v1::Event::DebugString) > 0;
      };
      const v1::Character& speaker = *Named(spectator, event.actor());
      const float range = event.called_out().range();
      const bool is_friend = speaker.faction() == "red";
      EXPECT_EQ(was_told(watcher), is_friend);
      for (const RigClient* player : {&near, &far}) {
        const float meters =
            Distance(FromPoint(speaker.position()), FromPoint(player->me().position()));
        EXPECT_EQ(was_told(*player), is_friend && (range == 0 || meters <= range));
        const char* by_voice = meters <= range ? "in earshot" : "too far";
        const char* to_friend = range == 0 ? "by radio" : by_voice;
        outcomes.insert(is_friend ? to_friend : "an enemy's");
      }
    }
  }
  EXPECT_THAT(outcomes, ElementsAre("an enemy's", "by radio", "in earshot", "too far"));
}

std::vector<std::string> RefusalsToldTo(const RigClient& client) {
  std::vector<std::string> reasons;
  for (const v1::Event& event : client.events) {
    if (event.has_command_rejected()) reasons.push_back(event.command_rejected().reason());
  }
  return reasons;
}

TEST(Modes, APlayerAsksInItsOwnNameAndAloneHearsOfARefusal) {
  Rig rig(kBotsOnPoints);
  RigClient& spectator = rig.Watch();
  RigClient& ada = rig.Play("ada", "red");
  RigClient& bob = rig.Play("bob", "red");
  rig.Run(20);
  rig.Command("offer_archetypes {faction: 'red' archetypes: 'player'}");
  SendText<v1::PlayRequest>(ada, "ask {request: 'dance'} archetype: 'dummy'");
  rig.Run(1);
  SendText<v1::PlayRequest>(ada, "ask {request: 'go_to' to {x: nan}}");
  rig.Run(1);
  EXPECT_THAT(RefusalsToldTo(ada), ElementsAre(HasSubstr("no request 'dance'"),
                                               HasSubstr("not on offer"), HasSubstr("no ground")));
  EXPECT_THAT(RefusalsToldTo(bob), IsEmpty());
  EXPECT_THAT(RefusalsToldTo(spectator), IsEmpty());
  ASSERT_EQ(ada.ending(), absl::OkStatus());

  SendText<v1::PlayRequest>(ada, "ask {player: 'bob' request: 'follow'}");
  rig.Run(10);
  const State& state = rig.match().simulation().state();
  const auto followers_of = [&](const std::string& name) {
    const Slot slot = state.roster.Find(name).value();
    return std::ranges::count_if(state.commanders[state.world.bodies[slot].faction].orders,
                                 [&](const auto& order) { return order.follows == slot; });
  };
  EXPECT_GT(followers_of("ada"), 0);
  EXPECT_EQ(followers_of("bob"), 0);
}

TEST(Modes, AChosenArchetypeIsForTheNextLife) {
  Rig rig(std::string(kScreenedPoints) + "archetypes: {heavy: {extends: player, health: 250}}");
  RigClient& player = rig.Play("bea", "blue");
  rig.Run(1);
  rig.Command("offer_archetypes {faction: 'blue' archetypes: 'heavy'}");
  EXPECT_THAT(player.snapshot().mode().offered_archetypes(), ElementsAre("heavy"));
  SendText<v1::PlayRequest>(player, "archetype: 'heavy'");
  rig.Run(1);
  EXPECT_EQ(player.me().archetype(), "player");
  EXPECT_EQ(player.snapshot().player().next_archetype(), "heavy");
  rig.Command("respawn {who: 'bea'}");
  EXPECT_EQ(player.me().health(), 250);
  EXPECT_EQ(player.snapshot().player().next_archetype(), "");
}

}  // namespace
}  // namespace enfilade
