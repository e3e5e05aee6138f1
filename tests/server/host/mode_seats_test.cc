// Sides of a fixed size, and the tickets that bind players to them.
#include <random>

#include <gmock/gmock.h>

#include "server/host/matches/level_calls.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

std::string DeathmatchOf(int team_size) {
  return absl::StrFormat(R"(
level: range
mode: {kind: team_deathmatch, warm_up: 0, team_size: %d, respawn_seconds: 1, score_limit: 10000}
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, -8], radius: 3}, {faction: blue, at: [0, 0, 8], radius: 3}]
)",
                         team_size);
}

RigClient& PlayWithTicket(Rig& rig, const std::string& name, const std::string& faction,
                          const std::string& join = "") {
  RigClient& client = rig.Connect(Ticket{name, faction, "default", "id-of-" + name});
  SendText<v1::PlayRequest>(client, "join {" + join + "}");
  return client;
}

std::string WhyItEnded(const RigClient& client) { return client.ending().ToString(); }

TEST(ModeSeats, JoinsInOneTickNeverOverfillASide) {
  Rig rig(DeathmatchOf(2));
  RigClient& red_1 = rig.Play("r1", "red");
  RigClient& blue_1 = rig.Play("b1", "blue");
  RigClient& blue_2 = rig.Play("b2", "blue");
  RigClient& blue_3 = rig.Play("b3", "blue");
  RigClient& anywhere = rig.Play("x");
  RigClient& nowhere = rig.Play("y");
  RigClient& spectator = rig.Watch();
  rig.Run(3);
  for (const RigClient* seated : {&red_1, &blue_1, &blue_2, &anywhere})
    EXPECT_EQ(seated->ending(), absl::OkStatus());
  EXPECT_EQ(anywhere.me().faction(), "red");
  EXPECT_THAT(WhyItEnded(blue_3), HasSubstr("the side 'blue' is full"));
  EXPECT_THAT(WhyItEnded(nowhere), HasSubstr("RESOURCE_EXHAUSTED: no side has a seat free"));
  EXPECT_EQ(CountEvents(spectator, v1::Event::kCommandRejected, ""), 0);

  // A seat that is given up in this very tick is free.
  blue_1.session().End(absl::OkStatus());
  RigClient& successor = rig.Play("z");
  rig.Run(3);
  EXPECT_EQ(successor.me().faction(), "blue");
  EXPECT_EQ(spectator.snapshot().scoreboard().lines_size(), 4);
}

TEST(ModeSeats, APlayerWithNoFactionPassesOverASideThatACommandFilled) {
  Rig rig(DeathmatchOf(1));
  rig.Command("join_player {name: 'directed' faction: 'blue'}");
  RigClient& player = rig.Play("p");
  rig.Run(2);
  EXPECT_EQ(player.me().faction(), "red");
}

// Kills and deaths by name, from the events alone. Every name begins with its side.
class KillLedger {
 public:
  void Take(std::vector<v1::Event>& events) {
    for (const v1::Event& event : std::exchange(events, {})) {
      if (!event.has_killed()) continue;
      ++figures_[event.actor()].second;
      const std::string& by = event.killed().by();
      if (!by.empty() && by.front() != event.actor().front()) ++figures_[by].first;
    }
  }

  void ExpectAgreement(const v1::ScoreLine& line) {
    EXPECT_EQ(std::pair(line.kills(), line.deaths()), figures_[line.name()]) << line.name();
  }

 private:
  std::map<std::string, std::pair<int, int>> figures_;
};

TEST(ModeSeats, PlayersComeAndGo200TimesAndTheScoreboardStaysRight) {
  constexpr int kTeamSize = 4;
  Rig rig(DeathmatchOf(kTeamSize));
  RigClient& spectator = rig.Watch();
  std::minstd_rand dice(1);
  std::map<std::string, RigClient*> playing;
  KillLedger ledger;
  for (int leavings = 0; leavings < 200 && !HasFailure();) {
    const std::string side = dice() % 2 == 0 ? "red" : "blue";
    const std::string name = absl::StrFormat("%s-human-%d", side, dice() % 3);
    if (const auto leaver = playing.extract(name)) {
      ASSERT_EQ(leaver.mapped()->ending(), absl::OkStatus());
      leaver.mapped()->session().End(absl::OkStatus());
      ++leavings;
    } else {
      playing[name] = &PlayWithTicket(rig, name, side);
    }
    if (dice() % 3 == 0) continue;  // So that several come and go in one tick.
    rig.Run(2 + static_cast<int>(dice() % 12));
    // Now and then the last by name shoots the first, who may be a friend or itself.
    if (!playing.empty() && dice() % 8 == 0) {
      rig.Command(absl::StrFormat("damage {who: '%s' by: '%s' amount: 1000}",
                                  playing.begin()->first, playing.rbegin()->first));
    }

    ledger.Take(spectator.events);
    std::map<std::string, int> seats;
    for (const v1::ScoreLine& line : spectator.snapshot().scoreboard().lines()) {
      ++seats[line.faction()];
      EXPECT_TRUE(line.name().starts_with(line.faction())) << line.name();
      EXPECT_EQ(line.is_player(), playing.contains(line.name())) << line.name();
      ledger.ExpectAgreement(line);
    }
    EXPECT_EQ(seats, (std::map<std::string, int>{{"blue", kTeamSize}, {"red", kTeamSize}}));
    for (const auto& [own, client] : playing) EXPECT_EQ(client->me().name(), own);
  }

  rig.Run(2);
  rig.Command("end_match {winner: 'red'}");
  ledger.Take(spectator.events);
  const v1::Results results = rig.match().RecentResults().at(0);
  int deaths = 0;
  int humans_deaths = 0;
  for (const v1::ScoreLine& line : results.scoreboard()) {
    ledger.ExpectAgreement(line);
    deaths += line.deaths();
    humans_deaths += line.is_player() ? line.deaths() : 0;
  }
  EXPECT_GT(humans_deaths, 5);
  EXPECT_EQ(deaths, results.factions(0).deaths() + results.factions(1).deaths());
  EXPECT_EQ(results.scoreboard_size(), 2 * kTeamSize + 6);
  ASSERT_EQ(results.ticket_holders_size(), 6);
  for (const v1::TicketHolder& holder : results.ticket_holders()) {
    EXPECT_EQ(holder.subject(), "id-of-" + holder.name());
    EXPECT_EQ(holder.left(), !playing.contains(holder.name()));
  }
}

TEST(Tickets, LivesGoWithTheTicketAndNotWithTheAddress) {
  Rig rig(R"(
level: range
end_when: script
factions: {blue: {}}
player_spawns: [{faction: blue, at: [0, 0, 0], lives: 2, respawn_seconds: 1}])");
  SeatTable& seats = rig.match().seat_table();
  const auto lives_on_joining = [&](const std::string& name, const std::string& address) {
    const SeatId seat = seats.Join(Ticket{name, "blue"}, ReadIpAddress(address)).value();
    rig.Run(2);
    const int lives = rig.match().feed().latest()->players.at(seat).view.lives.value();
    rig.Command("set_health {who: 'players' health: 0}");
    seats.Leave(seat, true);
    rig.Run(40);
    return lives;
  };
  EXPECT_EQ(lives_on_joining("ada", "192.0.2.1"), 2);
  EXPECT_EQ(lives_on_joining("bob", "192.0.2.1"), 2);
  EXPECT_EQ(lives_on_joining("ada", "192.0.2.2"), 1);
  EXPECT_THAT(WhyItEnded(rig.Play("ada")), HasSubstr("belongs to a ticket"));
}

TEST(Tickets, JoiningAgainUndoesNoChangeOfSide) {
  Rig rig(kOpenField + std::string("mode: {kind: team_deathmatch, warm_up: 0}"));
  EXPECT_THAT(WhyItEnded(PlayWithTicket(rig, "ada", "red", "faction: 'blue'")),
              HasSubstr("PERMISSION_DENIED: the ticket is for the faction 'red'"));
  EXPECT_THAT(WhyItEnded(PlayWithTicket(rig, "ada", "red", "name: 'bob'")),
              HasSubstr("PERMISSION_DENIED: the ticket is for the name 'ada'"));
  RigClient& first = PlayWithTicket(rig, "ada", "red");
  rig.Run(1);
  rig.Command("set_faction {who: 'ada' faction: 'blue'}");
  first.session().End(absl::OkStatus());
  RigClient& second = PlayWithTicket(rig, "ada", "red");
  rig.Run(2);
  EXPECT_EQ(second.me().faction(), "blue");
  ASSERT_TRUE(rig.match().StartRound(std::nullopt, {}).ok());
  rig.Run(2);
  EXPECT_EQ(second.me().faction(), "red");
}

TEST(Tickets, ATicketHasOneSeatAndTakesItBackAfterADrop) {
  Rig rig(kOpenField);
  RigClient& first = PlayWithTicket(rig, "ada", "red", "resumable: true");
  rig.Run(1);
  EXPECT_THAT(WhyItEnded(PlayWithTicket(rig, "ada", "red")), HasSubstr("the ticket is in use"));
  EXPECT_THAT(WhyItEnded(PlayWithTicket(rig, "ada", "blue")), HasSubstr("the ticket is in use"));
  const std::string resume = "resume_token: '" + first.info().resume_token() + "'";
  EXPECT_TRUE(absl::IsPermissionDenied(PlayWithTicket(rig, "eve", "blue", resume).ending()));

  RigClient& resumed = PlayWithTicket(rig, "ada", "red", resume);
  rig.Run(1);
  EXPECT_EQ(resumed.me().id(), first.me().id());
  resumed.session().End(absl::CancelledError("the stream broke"));
  RigClient& restarted = PlayWithTicket(rig, "ada", "red");
  rig.Run(1);
  EXPECT_EQ(restarted.me().id(), first.me().id());
}

TEST(ModeSeats, KickingAnInvisibleNameDoesNotBarTheNameless) {
  Rig rig(kOpenField);
  rig.Play("\u200B");
  ASSERT_EQ(rig.match().seat_table().Kick("\u200B", "", Instant::max()), absl::OkStatus());
  EXPECT_EQ(rig.Play().ending(), absl::OkStatus());
}

TEST(Tickets, AKickedPlayerStaysOutForAsLongAsItIsBarred) {
  Rig rig(DeathmatchOf(1));
  SeatTable& seats = rig.match().seat_table();
  RigClient& spectator = rig.Watch();
  RigClient& first = PlayWithTicket(rig, "ada", "red", "resumable: true");
  rig.Run(1);
  EXPECT_THAT(seats.Kick("adda", "", Instant::max()).ToString(), HasSubstr("did you mean 'ada'"));
  ASSERT_EQ(seats.Kick("ada", "idling", Instant::max()), absl::OkStatus());
  rig.Run(1);
  EXPECT_EQ(WhyItEnded(first), "PERMISSION_DENIED: a director kicked this player: idling");
  EXPECT_EQ(Named(spectator, "ada"), nullptr);
  EXPECT_EQ(spectator.snapshot().scoreboard().lines_size(), 2);

  const std::string resume = "resume_token: '" + first.info().resume_token() + "'";
  for (const std::string& join : {std::string(), resume})
    EXPECT_THAT(WhyItEnded(PlayWithTicket(rig, "ada", "red", join)), HasSubstr("is barred"));
  const Asker asker{.is_player = true, .ticket = Ticket{"ada", "red", "default"}};
  EXPECT_TRUE(absl::IsPermissionDenied(AnswerFindPath(rig.registry(), asker, {}).status()));
  EXPECT_TRUE(seats.TicketHolders().at(0).kicked());

  ASSERT_EQ(seats.Kick("ada", "", /*barred_until=*/Instant()), absl::OkStatus());
  RigClient& pardoned = PlayWithTicket(rig, "ada", "red");
  rig.Run(1);
  EXPECT_EQ(pardoned.me().name(), "ada");
}

}  // namespace
}  // namespace enfilade
