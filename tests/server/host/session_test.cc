#include "server/host/sessions/session.h"

#include <cmath>

#include <gmock/gmock.h>

#include "core/api/match.h"
#include "core/base/status.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

v1::PlayRequest StepsAlongX(int first_sequence, int count) {
  v1::PlayRequest request;
  for (int i = 0; i < count; ++i) {
    v1::PlayerInput& input = *request.add_inputs();
    input.set_sequence(first_sequence + i);
    input.set_move_x(1);
  }
  return request;
}

std::vector<std::string> ReliableEventsOf(const RigClient& client) {
  std::vector<std::string> events;
  for (const v1::Event& event : client.events) {
    if (IsReliable(event)) events.push_back(event.ShortDebugString());
  }
  return events;
}

TEST(Play, GivesFreeNamesAndBalancesTheSides) {
  Rig rig(std::string(kOpenField) +
          "spawns: [{name: player-1, faction: crowd, archetype: dummy, at: [9, 0, 9], count: 2}]");
  const RigClient& ada = rig.Play("player-2", "blue");
  const RigClient& second = rig.Play();
  rig.Run(1);
  EXPECT_EQ(ada.me().faction(), "blue");
  EXPECT_EQ(second.me().faction(), "red");
  EXPECT_EQ(second.me().name(), "player-3");
  EXPECT_EQ(second.characters().size(), 4);
  EXPECT_EQ(second.snapshot().player().ammunition(0).loaded(), 30);
  EXPECT_EQ(second.characters().begin()->second.skill(), "");
}

TEST(Play, RefusesABadJoinWithItsCause) {
  Rig rig(std::string(kOpenField) + "spawns: [{name: guard, faction: crowd, at: [9, 0, 9]}]");
  const RigClient& ada = rig.Play("ada");
  const std::vector<std::pair<const RigClient*, std::string>> refused = {
      {&rig.Play("ada"), "another player has the name 'ada'"},
      {&rig.Play("guard"), "'guard' is taken"},
      {&rig.Play("a\nb"), "control characters"},
      {&rig.Play("", "bleu"), "did you mean 'blue'?"},
      {&rig.Play("", "crowd"), "has no player spawn"}};
  rig.Run(2);
  for (const auto& [client, cause] : refused) {
    EXPECT_THAT(MessageOf(client->ending()), HasSubstr(cause));
  }
  EXPECT_EQ(ada.characters().size(), 2);

  RigClient& hasty = rig.Connect();
  hasty.Send(StepsAlongX(1, 1));
  EXPECT_THAT(MessageOf(hasty.ending()), HasSubstr("'join' must be in the first message"));
}

TEST(Play, FreesANameAtOnceWhenItsPlayerLeaves) {
  Rig rig(kOpenField);
  RigClient& first = rig.Play("ada");
  rig.Run(1);
  first.session().End(absl::OkStatus());
  const RigClient& second = rig.Play("ada");
  rig.Run(2);
  EXPECT_GT(second.me().id(), first.me().id());
  EXPECT_EQ(second.characters().size(), 1);
}

TEST(Play, MovesOneStepATickHoweverFastInputsCome) {
  Rig rig(kOpenField);
  RigClient& steady = rig.Play("", "red");
  RigClient& hasty = rig.Play("", "blue");
  rig.Run(1);
  const double steady_start = steady.me().position().x();
  const double hasty_start = hasty.me().position().x();
  for (int tick = 0; tick < 30; ++tick) {
    steady.Send(StepsAlongX(tick + 1, 1));
    hasty.Send(StepsAlongX(tick * 10 + 1, 10));
    rig.Run(1);
    EXPECT_EQ(steady.snapshot().player().last_input(), tick + 1);
  }
  EXPECT_NEAR(steady.me().position().x() - steady_start, 4.5, 0.01);
  EXPECT_NEAR(hasty.me().position().x() - hasty_start, 4.5, 0.01);
  rig.Run(30);
  EXPECT_EQ(steady.me().velocity().x(), 0);
}

TEST(Play, EndsOnlyTheStreamThatSendsNaN) {
  Rig rig(kOpenField);
  RigClient& bad = rig.Play();
  const RigClient& good = rig.Play();
  rig.Run(1);
  v1::PlayRequest request = StepsAlongX(1, 1);
  request.mutable_inputs(0)->set_pitch(NAN);
  bad.Send(request);
  rig.Run(3);
  EXPECT_TRUE(absl::IsInvalidArgument(bad.ending()));
  EXPECT_THAT(MessageOf(bad.ending()), HasSubstr("pitch is NaN"));
  EXPECT_EQ(good.snapshot().tick(), 4);
  EXPECT_EQ(good.characters().size(), 1);
}

TEST(Session, SkipsForASlowClientAndThenSendsAFreshSnapshot) {
  Rig rig(kOpenField);
  RigClient& slow = rig.Watch();
  slow.attentive = false;
  int snapshots = 0;
  for (int tick = 0; tick < 100; ++tick) {
    rig.Run(1);
    snapshots += slow.Read();
  }
  EXPECT_EQ(snapshots, 8);
  slow.Acknowledge();
  EXPECT_EQ(slow.Read(), 1);
  EXPECT_EQ(slow.snapshot().tick(), 100);
  EXPECT_EQ(slow.snapshot().skipped(), 91);
}

TEST(Session, KeepsDeathsAndEndingsInOrderThroughSkipsAndRounds) {
  Rig rig(kExecution);
  const RigClient& prompt = rig.Watch();
  RigClient& slow = rig.Watch();
  rig.Run(1);
  slow.attentive = false;
  for (int i = 0; i < 6; ++i) {
    rig.Run(250);
    slow.Read();
    slow.Acknowledge();
  }
  slow.Read();
  ASSERT_GE(prompt.snapshot().round(), 3);
  EXPECT_EQ(ReliableEventsOf(slow), ReliableEventsOf(prompt));
  EXPECT_THAT(ReliableEventsOf(slow), testing::Contains(HasSubstr("match_ended")));
  EXPECT_LT(slow.events.size(), prompt.events.size());
}

TEST(Session, DropsSilentClientsWithAReason) {
  Rig rig(kOpenField);
  const RigClient& watcher = rig.Watch();
  const RigClient& mute = rig.Connect();
  RigClient& silent = rig.Play();
  silent.attentive = false;
  for (int tick = 0; tick < 320; ++tick) {
    rig.Run(1);
    silent.Read();
    EXPECT_TRUE(silent.ending().ok() || tick >= 300);
  }
  EXPECT_EQ(silent.ending(), absl::DeadlineExceededError("the client sent no ack for 10 s"));
  EXPECT_THAT(MessageOf(mute.ending()), HasSubstr("no first message"));
  EXPECT_TRUE(watcher.ending().ok());
  EXPECT_TRUE(watcher.characters().empty());
}

TEST(Session, RefusesAnAckOfWhatWasNeverSent) {
  Rig rig(kOpenField);
  RigClient& client = rig.Watch();
  v1::WatchAcknowledgedRequest request;
  request.set_ack(5);
  client.Send(request);
  EXPECT_THAT(MessageOf(client.ending()), HasSubstr("ack is 5"));
}

TEST(Rounds, BeginAgainWithTheNextSeedAndTheSamePlayers) {
  Rig rig(kExecution);
  const RigClient& player = rig.Play("ada");
  rig.Run(1);
  for (int tick = 0; tick < 3000 && !player.snapshot().ended(); ++tick) rig.Run(1);
  EXPECT_EQ(player.snapshot().winner(), "red");
  const RigClient& latecomer = rig.Watch();
  rig.Run(30);
  EXPECT_TRUE(latecomer.snapshot().ended());
  rig.Run(1);
  EXPECT_EQ(player.snapshot().round(), 2);
  EXPECT_EQ(player.snapshot().tick(), 1);
  EXPECT_EQ(player.snapshot().seed(), 8);
  EXPECT_EQ(player.me().name(), "ada");
  EXPECT_EQ(player.characters().size(), 8);
}

TEST(Watch, ShowsAFactionOnlyWhatItKnows) {
  Rig rig(std::string(kOpenField) + R"(
spawns:
  - {name: guard, faction: red, at: [0, 0, 0]}
  - {name: seen, faction: blue, archetype: dummy, at: [0, 0, 8]}
  - {name: lurker, faction: blue, at: [0, 0, -10], skills: [idle, open_combat]})");
  v1::WatchRequest request;
  request.set_faction("red");
  const RigClient& red = rig.Watch(request);
  bool believed = false;
  for (int tick = 0; tick < 300; ++tick) {
    rig.Run(1);
    for (const auto& [id, character] : red.characters()) EXPECT_EQ(character.name(), "guard");
    believed |= red.snapshot().beliefs_size() > 0;
    EXPECT_EQ(red.snapshot().scores_size(), 1);
  }
  EXPECT_TRUE(believed);
  EXPECT_GT(std::ranges::count_if(red.events, &v1::Event::has_damaged), 0);
  for (const v1::Event& event : red.events) {
    EXPECT_EQ(event.actor(), "guard");
    EXPECT_EQ(event.shot().hit() + event.damaged().by() + event.killed().by(), "");
  }
}

TEST(Watch, ShowsBlockersAsTheyAreButToAFactionAsItBelieves) {
  Rig rig(std::string(kOpenField) + R"(
props: {pane: {at: [0, 0, 5], size: [9, 3, 0.1], stops_sight: false, health: 1}}
spawns:
  - {name: guard, faction: red, at: [0, 0, 0]}
  - {faction: blue, archetype: dummy, at: [0, 0, 8], invulnerable: true})");
  v1::WatchRequest request;
  request.set_faction("crowd");
  const RigClient& absent = rig.Watch(request);
  const RigClient& plain = rig.Watch();
  const RigClient& compact = rig.Play("ada", "red");
  rig.Run(3);
  EXPECT_EQ(plain.snapshot().standing_blockers_size(), 1);
  EXPECT_EQ(compact.snapshot().standing_blockers_size(), 1);
  rig.Run(200);
  EXPECT_EQ(plain.snapshot().standing_blockers_size(), 0);
  EXPECT_EQ(compact.snapshot().standing_blockers_size(), 0);
  EXPECT_EQ(absent.snapshot().standing_blockers_size(), 1);
}

TEST(Play, ThrowsSmokeThatOnlyThoseWhoMayKnowOfItAreShown) {
  Rig rig(kOpenField);
  v1::WatchRequest request;
  request.set_faction("blue");
  const RigClient& blue = rig.Watch(request);
  const RigClient& all = rig.Watch();
  RigClient& player = rig.Play("ada", "red");
  rig.Run(2);
  v1::PlayRequest press = StepsAlongX(1, 1);
  press.mutable_inputs(0)->set_throw_grenade(true);
  press.mutable_inputs(0)->set_grenade_slot(1);
  player.Send(press);
  rig.Run(5);
  ASSERT_EQ(player.snapshot().grenades_size(), 1);
  EXPECT_EQ(player.snapshot().grenades(0).grenade(), "smoke");
  EXPECT_EQ(player.snapshot().player().grenades(0).count(), 2);
  EXPECT_EQ(player.snapshot().player().grenades(1).count(), 0);
  EXPECT_EQ(blue.snapshot().grenades_size(), 0);
  rig.Run(90);
  EXPECT_EQ(std::ranges::count_if(player.events, &v1::Event::has_grenade_burst), 1);
  ASSERT_EQ(all.snapshot().smoke_clouds_size(), 1);
  EXPECT_EQ(all.snapshot().smoke_clouds(0).radius(), 5);
  EXPECT_EQ(blue.snapshot().smoke_clouds_size(), 0);
}

TEST(Watch, ShowsARegionOnlyWhatIsInIt) {
  Rig rig(kExecution);
  v1::WatchRequest request;
  *request.mutable_region() = rig.match().info().bounds();
  request.mutable_region()->mutable_max()->set_y(50);
  request.mutable_region()->mutable_min()->set_y(-50);
  request.mutable_region()->mutable_min()->set_z(5);
  const RigClient& client = rig.Watch(request);
  rig.Run(1);
  EXPECT_EQ(client.characters().size(), 3);
  for (const auto& [id, character] : client.characters()) EXPECT_EQ(character.faction(), "blue");

  request.mutable_region()->mutable_min()->set_x(NAN);
  EXPECT_THAT(MessageOf(rig.Watch(request).ending()), HasSubstr("region.min"));
  request.set_match_id("nowhere");
  EXPECT_TRUE(absl::IsNotFound(rig.Watch(request).ending()));
}

TEST(Watch, NeverChangesTheHash) {
  Rig watched(kExecution);
  Rig alone(kExecution);
  v1::WatchRequest request;
  watched.Watch(request);
  request.set_faction("red");
  watched.Watch(request);
  watched.Run(60);
  alone.Run(60);
  EXPECT_EQ(HashState(watched.match().simulation().state()),
            HashState(alone.match().simulation().state()));
}

}  // namespace
}  // namespace enfilade
