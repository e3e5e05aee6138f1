// Joining, leaving and coming back.
#include <gmock/gmock.h>

#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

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

TEST(Seats, AClientThatKeepsReconnectingLeavesFewBodies) {
  Rig rig(kOpenField);
  RigClient& spectator = rig.Watch();
  for (int i = 0; i < 100; ++i) {
    RigClient& client = rig.Connect();
    SendText<v1::PlayRequest>(client, "join {resumable: true}");
    rig.Run(1);
    client.session().End(absl::CancelledError("the stream broke"));
  }
  rig.Run(1);
  EXPECT_EQ(spectator.characters().size(), SeatTable::kMostVacantForAddress);
}

TEST(Seats, AFullMatchCountsThoseWhoMayResume) {
  Rig rig(ModelFromYaml(kOpenField), /*max_players=*/2);
  rig.Play("a");
  RigClient& second = rig.Connect();
  SendText<v1::PlayRequest>(second, "join {resumable: true}");
  rig.Run(1);
  second.session().End(absl::CancelledError("the stream broke"));
  EXPECT_TRUE(absl::IsResourceExhausted(rig.Play("c").ending()));
  RigClient& back = rig.Connect();
  SendText<v1::PlayRequest>(back, "join {resume_token: '" + second.info().resume_token() + "'}");
  EXPECT_TRUE(back.ending().ok());
}

constexpr char kTwoLives[] = R"(
level: range
end_when: script
factions: {blue: {}}
player_spawns: [{faction: blue, at: [0, 0, 0], lives: 2, respawn_seconds: 1}]
)";

TEST(Seats, JoiningAgainGivesNoLifeOrTimeBack) {
  for (const std::string name : {"ada", ""}) {
    Rig rig(kTwoLives);
    RigClient* player = &rig.Play(name);
    const auto come_back = [&] {
      player->session().End(absl::OkStatus());
      player = &rig.Play(name);
      rig.Run(2);
      return std::pair<int, int>(player->snapshot().player().lives(), player->me().health());
    };
    rig.Run(1);
    rig.Command("set_health {who: 'players' health: 0}");
    EXPECT_EQ(come_back(), std::pair(1, 0)) << name;
    rig.Run(30);
    EXPECT_EQ(player->me().health(), 100);
    rig.Command("set_health {who: 'players' health: 0}");
    EXPECT_EQ(come_back(), std::pair(0, 0)) << name;
    rig.Run(60);
    EXPECT_EQ(come_back(), std::pair(0, 0)) << name;
    EXPECT_EQ(rig.match().simulation().state().scores[0].standing, 0);

    RigClient& newcomer = rig.Play("bob");
    rig.Run(1);
    EXPECT_EQ(newcomer.snapshot().player().lives(), 2);
    ASSERT_TRUE(rig.match().StartRound(std::nullopt, {}).ok());
    rig.Run(2);
    EXPECT_EQ(player->snapshot().player().lives(), 2);
  }
}

TEST(Seats, AnotherNameFromTheSameAddressGivesNoLifeBack) {
  Rig rig(kTwoLives);
  SeatTable& seat_table = rig.match().seat_table();
  const auto lives_of = [&](const std::string& name) {
    rig.Run(1);
    const Roster& roster = rig.match().simulation().state().roster;
    return roster.characters[roster.Find(name).value()].lives;
  };
  const SeatId seat = seat_table.Join("ada", "", ReadIpAddress("192.0.2.1")).value();
  rig.Run(1);
  rig.Command("set_health {who: 'ada' health: 0}");
  seat_table.Leave(seat, true);
  ASSERT_TRUE(seat_table.Join("bob", "", ReadIpAddress("192.0.2.2")).ok());
  EXPECT_EQ(lives_of("bob"), 2);
  ASSERT_TRUE(seat_table.Join("eve", "", ReadIpAddress("192.0.2.1")).ok());
  EXPECT_EQ(lives_of("eve"), 1);
}

TEST(Seats, ANameThatLooksLikeAnothersIsTaken) {
  Rig rig{std::string(kOpenField)};
  rig.Play("Ann");
  for (const char* name : {"A\u200Bnn", "Ann\u00A0", "\uFF21nn"}) {
    RigClient& refused = rig.Play(name);
    rig.Run(1);
    EXPECT_TRUE(absl::IsAlreadyExists(refused.ending())) << name;
  }
  RigClient& other = rig.Play("Anne");
  rig.Run(2);
  EXPECT_EQ(other.me().name(), "Anne");
}

TEST(Seats, APlayersNameNeverStopsAScriptsSpawn) {
  Rig rig(ScriptedModel(GroundWith({}), R"(
places: {exit: {at: [9, 0, 9]}}
player_spawns: [{faction: blue, at: [0, 0, 0]}])",
                        R"(
function on.signal(name)
  spawn("boss", "red", "dummy", "exit")
  spawn(name .. 1, "red", "dummy", "exit", { group = name })
end)")
              .value());
  RigClient& spectator = rig.Watch();
  for (const char* name : {"boss", "exit", "red"}) {
    RigClient& refused = rig.Play(name);
    rig.Run(1);
    EXPECT_TRUE(absl::IsAlreadyExists(refused.ending())) << name;
  }
  RigClient& first = rig.Play("wave1");
  RigClient& second = rig.Play("wave");
  rig.Run(1);
  rig.Command("signal {name: 'wave'}");
  rig.Run(2);
  EXPECT_EQ(CountEvents(spectator, v1::Event::kScriptError, ""), 0);
  EXPECT_FALSE(Named(spectator, "wave1")->is_player());
  EXPECT_EQ(first.me().name(), "wave1~2");
  EXPECT_EQ(second.me().name(), "wave~2");
  EXPECT_EQ(CountEvents(first, v1::Event::kRenamed, "wave1~2"), 1);

  first.session().End(absl::OkStatus());
  rig.Run(1);
  EXPECT_EQ(Named(spectator, "wave1~2"), nullptr);
  EXPECT_NE(Named(spectator, "wave1"), nullptr);
}

}  // namespace
}  // namespace enfilade
