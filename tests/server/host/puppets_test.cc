// Characters that a host game moves.
#include <gmock/gmock.h>

#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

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

RigClient& HostOn(Rig& rig, const std::string& view = "") {
  RigClient& host = rig.Connect();
  SendText<v1::PuppeteerRequest>(host, "watch {" + view + "}");
  return host;
}

int DamageTo(const RigClient& client, const std::string& name) {
  int total = 0;
  for (const v1::Event& event : client.events)
    total += event.actor() == name ? event.damaged().amount() : 0;
  return total;
}

TEST(Puppets, AHostReportsItsOwnHitsAndGrenades) {
  Rig rig(kSentry);
  RigClient& host = HostOn(rig, "encoding: ENCODING_COMPACT");
  SendText<v1::PuppeteerRequest>(host, R"(
      puppets {name: 'hero' faction: 'blue' at {z: -14}}
      grenades {name: 'g' grenade: 'frag' at {x: 20} by: 'hero'}
      damage {who: 'sentry' amount: 7 by: 'hero' zone: 'legs'})");
  rig.Run(1);
  EXPECT_EQ(host.snapshot().grenades_size(), 1);
  EXPECT_EQ(host.events.back().damaged().zone(), "legs");
  SendText<v1::PuppeteerRequest>(host, "bursts {name: 'g' grenade: 'frag' at {x: 1} by: 'hero'}");
  rig.Run(1);
  EXPECT_EQ(host.snapshot().grenades_size(), 0);
  const auto death = std::ranges::find_if(host.events, &v1::Event::has_killed);
  ASSERT_NE(death, host.events.end());
  EXPECT_EQ(death->killed().by(), "hero");
}

TEST(Puppets, AHostThatStallsIsToldOfEveryHitWhateverItWatches) {
  Rig rig(kSentry);
  RigClient& spectator = rig.Watch();
  RigClient& host = HostOn(rig, "region {min {x: 40} max {x: 50}}");
  SendText<v1::PuppeteerRequest>(host,
                                 "puppets {name: 'p' faction: 'blue' at {z: 6} health: 9999}");
  for (int spell = 0; spell < 11; ++spell) {
    host.attentive = spell % 2 == 0;
    rig.Run(host.attentive ? 5 : 60);
  }
  EXPECT_GT(DamageTo(spectator, "p"), 100);
  EXPECT_EQ(DamageTo(host, "p"), DamageTo(spectator, "p"));
}

TEST(Puppets, EveryShotIsFiredFromWhereItWasAskedFor) {
  Rig rig(kSentry);
  RigClient& host = HostOn(rig);
  for (const char* request : {"puppets {name: 'p' faction: 'blue' at {z: -9}}",
                              "puppets {name: 'p' at {x: 1 z: -9} fire_at {z: -20}}",
                              "puppets {name: 'p' at {x: 2 z: -9} fire_at {z: -20}}",
                              "puppets {name: 'p' at {x: 3 z: -9} health: 0}", "removed: 'p'"})
    SendText<v1::PuppeteerRequest>(host, request);
  rig.Run(1);
  std::vector<double> muzzles;
  for (const v1::Event& event : host.events) {
    if (event.has_shot()) muzzles.push_back(event.shot().from().x());
  }
  EXPECT_THAT(muzzles, testing::ElementsAre(1, 2));
  rig.Run(2);
  EXPECT_EQ(CountEvents(host, v1::Event::kKilled, "p"), 1);
  EXPECT_EQ(CountEvents(host, v1::Event::kRemoved, "p"), 1);
}

TEST(Puppets, OneWhoseHostKeepsItsHealthDiesOnlyAtItsWord) {
  Rig rig(kSentry);
  RigClient& host = HostOn(rig);
  const auto send = [&](int health) {
    SendText<v1::PuppeteerRequest>(
        host, absl::StrFormat("puppets {name: 'p' faction: 'blue' at {z: 6} health: %d}", health));
    rig.Run(1);
  };
  while (DamageTo(host, "p") == 0) send(1);
  for (const int before = DamageTo(host, "p"); DamageTo(host, "p") == before;) rig.Run(1);
  EXPECT_EQ(CountEvents(host, v1::Event::kKilled, "p"), 0);
  send(0);
  const auto death = std::ranges::find_if(host.events, &v1::Event::has_killed);
  ASSERT_NE(death, host.events.end());
  EXPECT_EQ(death->killed().by(), "sentry");
}

TEST(Puppets, BelongToTheStreamThatAddedThem) {
  Rig rig(kSentry);
  RigClient& owner = HostOn(rig);
  RigClient& mover = HostOn(rig);
  RigClient& remover = HostOn(rig);
  SendText<v1::PuppeteerRequest>(owner, "puppets {name: 'p' faction: 'blue' at {z: -9}}");
  rig.Run(1);
  SendText<v1::PuppeteerRequest>(mover, "puppets {name: 'p' at {z: -30}}");
  SendText<v1::PuppeteerRequest>(remover, "removed: 'p'");
  rig.Run(2);
  EXPECT_TRUE(absl::IsAlreadyExists(mover.ending()));
  EXPECT_TRUE(absl::IsInvalidArgument(remover.ending()));
  EXPECT_EQ(Named(owner, "p")->position().z(), -9);
}

}  // namespace
}  // namespace enfilade
