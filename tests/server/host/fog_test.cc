// What a player must not be told.
#include <gmock/gmock.h>

#include "server/host/matches/level_calls.h"
#include "server/replication/points.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The screen at x = -42 hides the yard from the street, from z = -6 to 6.
constexpr char kYard[] = R"(
level: demo
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: blue, at: [-44, 0, 0], radius: 0}]
zones: {street: {at: [-38, 0, 0], radius: 2}}
spawns:
  - {name: lurker, faction: red, at: [-38, 0, 0], facing: 90, zone: street, skills: [open_combat], health: 150, respawn_seconds: 1}
  - {name: ally, faction: blue, at: [-35, 0, -3], facing: 315, skills: [open_combat], respawn_seconds: 1}
)";

TEST(Fog, AnEnemyBehindAWallIsNowhereInThePlayersStream) {
  Rig rig(kYard);
  RigClient& player = rig.Play("p");
  RigClient& spectator = rig.Watch();
  std::string stream;
  for (int tick = 0; tick < 900; ++tick) {
    rig.Run(1);
    stream += player.snapshot().DebugString();
    ASSERT_EQ(Named(player, "lurker"), nullptr) << tick;
    ASSERT_TRUE(Named(spectator, "ally") == nullptr || Named(player, "ally") != nullptr);
  }
  EXPECT_GT(CountEvents(spectator, v1::Event::kShot, "lurker"), 0);
  EXPECT_GT(CountEvents(spectator, v1::Event::kKilled, "lurker"), 0);
  EXPECT_GT(CountEvents(player, v1::Event::kShot, "ally"), 0);
  EXPECT_THAT(stream, Not(HasSubstr("lurker")));
}

TEST(Fog, AnEnemyIsSentJustBeforeItComesIntoView) {
  Rig rig(R"(
level: demo
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: blue, at: [-44, 0, 0], radius: 0}]
spawns: [{name: post, faction: red, archetype: dummy, at: [-39, 0, 6]}])");
  RigClient& player = rig.Play("p");
  int ticks_of_warning = 0;
  for (bool in_view = false; !in_view;) {
    SendText<v1::PlayRequest>(player, "inputs {move_z: 1}");
    rig.Run(1);
    const v1::Vec3& at = player.me().position();
    in_view = !rig.match().model().level->bvh().Occluded(Vec3(at.x(), 1.6, at.z()), {-39, 1.7, 6});
    ticks_of_warning += Named(player, "post") != nullptr ? 1 : 0;
  }
  EXPECT_THAT(ticks_of_warning, testing::AllOf(testing::Ge(6), testing::Le(20)));
}

TEST(Fog, APlayerIsToldOnlyOfTheItemsThatItCouldSee) {
  Rig rig(std::string(kYard) + R"(
pickups:
  in the yard: {at: [-48, 0, 0], weapon: smg-a}
  in the street: {at: [-38, 0, 0], health: 50}
)");
  RigClient& player = rig.Play("p");
  RigClient& spectator = rig.Watch();
  v1::WatchRequest view;
  view.set_faction("blue");
  RigClient& blue = rig.Watch(view);
  rig.Run(2);
  ASSERT_EQ(player.snapshot().items_size(), 1);
  EXPECT_EQ(player.snapshot().items(0).pickup() + " " + player.snapshot().items(0).weapon(),
            "in the yard smg-a");
  EXPECT_NEAR(player.snapshot().items(0).position().x(), -48, 0.01);
  EXPECT_EQ(spectator.snapshot().items_size(), 2);

  rig.Command("remove {who: 'ally'}");
  rig.Command("set_health {who: 'lurker' health: 10}");
  rig.Run(10);
  EXPECT_EQ(CountEvents(spectator, v1::Event::kPickedUp, "lurker"), 1);
  EXPECT_EQ(CountEvents(player, v1::Event::kPickedUp, "lurker"), 0);
  EXPECT_EQ(spectator.snapshot().items_size(), 1);
  EXPECT_EQ(blue.snapshot().items_size(), 2);
}

TEST(Fog, CanBeTurnedOff) {
  Rig rig(std::string(kYard) + "fog_of_war: false");
  RigClient& player = rig.Play("p");
  rig.Run(1);
  EXPECT_NE(Named(player, "lurker"), nullptr);
}

TEST(Fog, AShotThatHitsAHiddenEnemyEndsAsAMissWould) {
  Rig rig(kYard);
  RigClient& player = rig.Play("p");
  RigClient& spectator = rig.Watch();
  rig.Run(600);
  int hits = 0;
  for (const v1::Event& truth : spectator.events) {
    if (truth.shot().hit() != "lurker") continue;
    const auto told = std::ranges::find_if(player.events, [&](const v1::Event& event) {
      return event.has_shot() && event.tick() == truth.tick() && event.actor() == truth.actor();
    });
    ASSERT_NE(told, player.events.end());
    const Vec3 from = FromPoint(truth.shot().from());
    const Vec3 way = Normalized(FromPoint(truth.shot().to()) - from);
    const auto wall = rig.match().model().level->solid_bvh().Cast(from, from + way * 50.0F);
    EXPECT_NEAR(Distance(from, FromPoint(told->shot().to())), 50 * wall.value().share, 0.1);
    ++hits;
  }
  EXPECT_GT(hits, 0);
  for (const v1::Score& score : player.snapshot().scores()) EXPECT_EQ(score.hits(), 0);
}

TEST(Fog, SmokeThatWouldBlindASoldierHidesAnEnemy) {
  Rig rig(R"(
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: blue, at: [0, 0, 0]}, {faction: red, at: [0, 0, 20]}])");
  RigClient& player = rig.Play("p", "blue");
  RigClient& smoker = rig.Play("smoker", "red");
  rig.Run(2);
  EXPECT_NE(Named(player, "smoker"), nullptr);
  SendText<v1::PlayRequest>(smoker, "inputs {throw_grenade: true grenade_slot: 1 pitch: -90}");
  rig.Run(6 * 30);
  ASSERT_THAT(player.snapshot().smoke_clouds(), Not(IsEmpty()));
  EXPECT_EQ(Named(player, "smoker"), nullptr);
  rig.Run(40 * 30);
  EXPECT_NE(Named(player, "smoker"), nullptr);
}

TEST(Fog, AScriptsPrintsAndErrorsAreForThoseWhoSeeEverything) {
  Rig rig(ScriptedModel(GroundWith({}), "player_spawns: [{faction: blue, at: [0, 0, 0]}]",
                        "function on.signal() print('secret') emit('news') error('secret') end")
              .value());
  v1::WatchRequest blue;
  blue.set_faction("blue");
  const std::vector<RigClient*> clients = {&rig.Play("p"), &rig.Watch(blue), &rig.Watch()};
  rig.Run(2);
  rig.Command("signal {name: 'go'}");
  rig.Run(2);
  const auto mentions = [&](const char* word) {
    std::vector<int> counts;
    counts.reserve(std::size(clients));
    for (const RigClient* client : clients) {
      counts.push_back(std::ranges::count_if(client->events, [&](const v1::Event& event) {
        return event.DebugString().find(word) != std::string::npos;
      }));
    }
    return counts;
  };
  EXPECT_THAT(mentions("secret"), ElementsAre(0, 0, 2));
  EXPECT_THAT(mentions("news"), ElementsAre(1, 1, 1));
}

// A wall from x = -50 to 50 with a door in it, and a screen that hides the door from the spawns.
class DoorOutOfSight : public testing::Test {
 public:
  // Whether a path and a line of sight each get through the doorway.
  std::vector<bool> OpenTo(const Asker& asker) {
    v1::FindPathRequest path;
    path.mutable_from()->set_z(-3);
    path.mutable_to()->set_z(3);
    v1::CheckSightRequest sight;
    WritePoint({0, 1, -3}, *sight.add_lines()->mutable_from());
    WritePoint({0, 1, 3}, *sight.mutable_lines(0)->mutable_to());
    return {
        AnswerFindPath(rig.registry(), asker, path)->path().status() == v1::PathAnswer::COMPLETE,
        AnswerCheckSight(rig.registry(), asker, sight)->answers(0).clear()};
  }

  Rig rig{ModelFromYaml(GroundWith({{{-50, 0, -0.2F}, {-1, 3, 0.2F}},
                                    {{1, 0, -0.2F}, {50, 3, 0.2F}},
                                    {{-10, 0, -15}, {10, 3, -14}}}),
                        R"(
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
blockers: {door: {at: [0, 0, 0], size: [2, 3, 0.2]}}
triggers: {trap: {at: [0, 0, 5], radius: 2}, lever: {at: [0, 0, -5], radius: 1, usable: true}}
player_spawns: [{faction: blue, at: [0, 0, -20]}, {faction: red, at: [5, 0, -20]}]
spawns: [{name: ambush, faction: red, at: [0, 0, 9], active: false}])")};
};

TEST_F(DoorOutOfSight, QueriesObeyItAndAPlayerLearnsOfItOnlyBySeeing) {
  RigClient& player = rig.Play("p", "blue");
  const Asker as_player{.is_player = true};
  const Asker stranger{.is_player = true, .address = ReadIpAddress("192.0.2.1")};
  rig.Run(1);
  EXPECT_THAT(OpenTo({}), ElementsAre(false, false));

  rig.Command("set_blocker {name: 'door' enabled: false}");
  rig.Run(30);
  EXPECT_THAT(OpenTo({}), ElementsAre(true, true));
  EXPECT_THAT(OpenTo(as_player), ElementsAre(false, false));
  EXPECT_THAT(player.snapshot().standing_blockers(), ElementsAre(0));

  rig.Command("teleport {who: 'p' to {z: -10}}");
  rig.Run(3);
  EXPECT_THAT(OpenTo(as_player), ElementsAre(true, true));
  EXPECT_THAT(player.snapshot().standing_blockers(), IsEmpty());
  EXPECT_THAT(OpenTo(stranger), ElementsAre(false, false)) << "red has not seen it";
}

TEST_F(DoorOutOfSight, APlayersLevelHasNoAmbushInIt) {
  const auto level_for = [&](const Asker& asker) {
    std::string text;
    EXPECT_TRUE(AnswerGetLevel(rig.registry(), asker, {}, [&](const v1::GetLevelResponse& part) {
                  text += part.SerializeAsString();
                  return true;
                }).ok());
    return std::vector{text.find("ambush") != std::string::npos,
                       text.find("trap") != std::string::npos,
                       text.find("lever") != std::string::npos};
  };
  EXPECT_THAT(level_for({}), ElementsAre(true, true, true));
  EXPECT_THAT(level_for({.is_player = true}), ElementsAre(false, false, true));
}

}  // namespace
}  // namespace enfilade
