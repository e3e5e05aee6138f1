// What makes a server fair on a real network: lag compensation, pacing, fog and resuming; and
// puppets.
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "core/base/trig.h"
#include "tests/server/match/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;
using testing::Not;

const v1::Character* Named(const RigClient& client, const std::string& name) {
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

int CountEvents(const RigClient& client, v1::Event::KindCase kind, const std::string& actor) {
  return static_cast<int>(std::ranges::count_if(client.events, [&](const v1::Event& event) {
    return event.kind_case() == kind && event.actor() == actor;
  }));
}

// The shooter aims at what it was last shown. Snapshots take 3 ticks to come, and inputs 3 to go.
std::string WhomALateShotHits(bool compensated) {
  Rig rig(absl::StrFormat(R"(
level: range
tick_rate: 40
lag_compensation: %s
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, 0]}, {faction: blue, at: [-4, 0, 9]}])",
                          compensated ? "true" : "false"));
  RigClient& shooter = rig.Play("shooter", "red");
  RigClient& runner = rig.Play("runner", "blue");
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      SendText<v1::PlayRequest>(runner, "inputs {move_x: 1}");
      rig.Run(1);
    }
  };
  run(30);
  const v1::Vec3 shown = Named(shooter, "runner")->position();
  const v1::Vec3 own = shooter.me().position();
  const std::string shot = absl::StrFormat(
      "inputs {fire: true aim: true facing: %f pitch: -2 shown_tick: %d}",
      FacingOf(Vec2(shown.x() - own.x(), shown.z() - own.z())), shooter.snapshot().tick());
  run(6);
  SendText<v1::PlayRequest>(shooter, shot);
  run(1);
  return std::ranges::find_if(shooter.events, &v1::Event::has_shot)->shot().hit();
}

TEST(FairPlay, At150MillisecondsAShotHitsWhatWasShownOnlyWithCompensation) {
  EXPECT_EQ(WhomALateShotHits(true), "runner");
  EXPECT_EQ(WhomALateShotHits(false), "");
}

TEST(FairPlay, TenInputsATickMoveNobodyFaster) {
  Rig rig(kOpenField);
  RigClient& honest = rig.Play("honest", "red");
  RigClient& eager = rig.Play("eager", "blue");
  rig.Run(1);
  const double gap = honest.me().position().x() - eager.me().position().x();
  for (int tick = 0; tick < 60; ++tick) {
    SendText<v1::PlayRequest>(honest, "inputs {move_x: 1}");
    for (int copy = 0; copy < 10; ++copy) SendText<v1::PlayRequest>(eager, "inputs {move_x: 1}");
    rig.Run(1);
  }
  EXPECT_GT(honest.me().position().x(), 5);
  EXPECT_NEAR(honest.me().position().x() - eager.me().position().x(), gap, 0.02);
}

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

TEST(Fog, CanBeTurnedOff) {
  Rig rig(std::string(kYard) + "fog_of_war: false");
  RigClient& player = rig.Play("p");
  rig.Run(1);
  EXPECT_NE(Named(player, "lurker"), nullptr);
}

TEST(Resuming, TakesTheSameBodyBackWithinTheGraceTime) {
  Rig rig(std::string(kOpenField) + "resume_time: 1");
  RigClient& spectator = rig.Watch();
  const auto join = [&](const std::string& fields) -> RigClient& {
    RigClient& client = rig.Connect();
    SendText<v1::PlayRequest>(client, "join {" + fields + "}");
    rig.Run(2);
    return client;
  };
  RigClient& first = join("name: 'ada' resumable: true");
  const std::string resume = "resume_token: '" + first.info().resume_token() + "'";
  first.session().End(absl::CancelledError("the stream broke"));
  rig.Run(20);
  EXPECT_TRUE(absl::IsNotFound(join("resume_token: 'guess'").ending()));
  RigClient& second = join(resume);
  EXPECT_EQ(second.me().id(), first.me().id());

  RigClient& third = join(resume);
  EXPECT_TRUE(absl::IsAborted(second.ending()));
  rig.Run(60);
  EXPECT_EQ(third.me().id(), first.me().id());
  third.session().End(absl::CancelledError("the stream broke"));
  rig.Run(32);
  EXPECT_EQ(Named(spectator, "ada"), nullptr);
  EXPECT_TRUE(absl::IsNotFound(join(resume).ending()));

  SendText<v1::PlayRequest>(join("name: 'bob' resumable: true"), "leave: true");
  rig.Run(1);
  EXPECT_EQ(Named(spectator, "bob"), nullptr);
}

constexpr char kSentry[] = R"(
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: sentry, faction: red, at: [0, 0, 0], skills: [idle, alert, open_combat], combat_behavior: standing}]
)";

TEST(Puppets, AreFoughtOffTheNavmeshShootBackAndLeaveWithTheirHost) {
  Rig rig(kSentry);
  RigClient& spectator = rig.Watch();
  RigClient& host = rig.Connect();
  const auto set = [&](const std::string& fields, int ticks) {
    SendText<v1::PuppeteerRequest>(host, "puppets {name: 'flier' at {y: 3 z: 14} " + fields + "}");
    rig.Run(ticks);
  };
  SendText<v1::PuppeteerRequest>(host, "watch {}");
  set("faction: 'blue' health: 10", 300);
  EXPECT_GT(CountEvents(host, v1::Event::kDamaged, "flier"), 0);
  EXPECT_EQ(CountEvents(host, v1::Event::kKilled, "flier"), 1);

  set("health: 500", 1);
  EXPECT_EQ(Named(host, "flier")->position().y(), 3);
  for (int shot = 0; shot < 5; ++shot) set("fire_at {y: 1}", 3);
  EXPECT_EQ(CountEvents(host, v1::Event::kShot, "flier"), 5);
  EXPECT_EQ(CountEvents(host, v1::Event::kKilled, "sentry"), 1);

  set("facing: nan", 1);
  EXPECT_THAT(host.events.back().command_rejected().reason(), HasSubstr("facing is NaN"));
  host.session().End(absl::OkStatus());
  rig.Run(1);
  EXPECT_EQ(Named(spectator, "flier"), nullptr);
}

TEST(Puppets, AreHeardOnlyWhenTheyMakeANoise) {
  Battle battle(ModelFromYaml(kSentry));
  battle.Send("set_puppet {name: 'thief' faction: 'blue' at {z: -12}}");
  battle.RunSeconds(1);
  EXPECT_EQ(battle.SkillOf("sentry"), "idle");
  battle.Send("set_puppet {name: 'thief' at {z: -12} noise_radius: 30}");
  EXPECT_TRUE(battle.RunUntil([&] { return battle.TargetOf("sentry") == "thief"; }, 3));
}

}  // namespace
}  // namespace enfilade
