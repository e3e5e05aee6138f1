#include "server/host/control.h"

#include <atomic>
#include <future>
#include <latch>
#include <stdexcept>
#include <thread>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "core/base/hash.h"
#include "core/base/status.h"
#include "core/base/system/thread_pool.h"
#include "server/host/sessions/send_pool.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

// It never ends, and always has fighting in it.
constexpr char kBrawl[] = R"(
level: range
tick_rate: 60
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns:
  - {name: red, faction: red, at: [0, 0, 0], count: 4, radius: 3, respawn_seconds: 1}
  - {name: blue, faction: blue, at: [0, 0, 15], facing: 180, count: 4, radius: 3,
     respawn_seconds: 1}
)";

template <typename Request>
Request Parsed(const std::string& text) {
  Request request;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &request)) << text;
  return request;
}

// Fails once, in whichever match uses it next.
class FaultyPool final : public Executor {
 public:
  int workers() const override { return pool_.workers(); }
  void Run(int count, Job job) override {
    if (armed.exchange(false)) throw std::runtime_error("out of luck");
    pool_.Run(count, job);
  }

  std::atomic<bool> armed = false;

 private:
  ThreadPool pool_{2};
};

class ControlTest : public testing::Test {
 public:
  static absl::StatusOr<MatchContent> Load(const v1::CreateMatchRequest& request) {
    return MatchContent{ModelFromYaml(request.scenario_yaml())};
  }

  absl::Status Create(const std::string& fields, const std::string& yaml = kBrawl,
                      const ContentLoader& loader = Load) {
    auto request = Parsed<v1::CreateMatchRequest>(fields);
    request.set_scenario_yaml(yaml);
    return control.Host(request, loader).status();
  }

  absl::StatusOr<v1::StepMatchResponse> Step(const std::string& fields) {
    return control.StepMatch(Parsed<v1::StepMatchRequest>(fields));
  }

  v1::MatchState StateOf(const std::string& fields) {
    return control.GetState(Parsed<v1::GetStateRequest>(fields)).value().state();
  }

  absl::Status Send(const std::string& fields) {
    return control.SendCommands(Parsed<v1::SendCommandsRequest>(fields)).status();
  }

  absl::StatusOr<v1::SetPaceResponse> SetPace(const std::string& fields) {
    return control.SetPace(Parsed<v1::SetPaceRequest>(fields));
  }

  absl::Status End(const std::string& fields) {
    return control.EndMatch(Parsed<v1::EndMatchRequest>(fields)).status();
  }

  void AwaitTick(uint32_t tick) {
    while (StateOf("").summary().tick() < tick) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  static std::string HashOfPlainRun(uint32_t seed, uint32_t ticks) {
    Battle battle(ModelFromYaml(kBrawl), seed);
    while (battle.state().tick < ticks) battle.Step();
    return HashText(HashState(battle.state()));
  }

  MatchRegistry registry;
  FaultyPool pool;
  SendPool send_pool{1};
  Control control{registry, pool, send_pool, Load, {.max_matches = 3}};
  Instant now;
};

TEST_F(ControlTest, StepsToTheHashOfAPlainRun) {
  ASSERT_EQ(Create("stepped: true seed: 9"), absl::OkStatus());
  EXPECT_EQ(StateOf("query {hash: true}").hash(), HashOfPlainRun(9, 0));
  EXPECT_EQ(Step("")->ticks(), 1);
  const v1::MatchState state = Step("ticks: 399 query {hash: true}")->state();
  EXPECT_EQ(state.summary().tick(), 400);
  EXPECT_EQ(state.hash(), HashOfPlainRun(9, 400));
  EXPECT_FALSE(state.has_snapshot());
}

TEST_F(ControlTest, KeepsTheHashThroughWatchingExplainingAndChangesOfPace) {
  ASSERT_EQ(Create("speed: 16"), absl::OkStatus());
  RigClient watcher(registry, now);
  watcher.Send(Parsed<v1::WatchRequest>("faction: 'red'"));
  int explained = 0;
  while (explained < 5 || StateOf("query {snapshot: true hash: true}").summary().tick() < 200) {
    explained += control.Explain(Parsed<v1::ExplainRequest>("name: 'red.1'")).ok() ? 1 : 0;
    watcher.Read();
  }
  const uint32_t paused_at = SetPace("paused: true")->summary().tick();
  EXPECT_EQ(Step("ticks: 7")->state().summary().tick(), paused_at + 7);
  EXPECT_EQ(StateOf("query {hash: true}").hash(), HashOfPlainRun(1, paused_at + 7));
  watcher.Read();
  EXPECT_EQ(watcher.snapshot().tick(), paused_at + 7);

  EXPECT_EQ(SetPace("paused: false")->summary().speed(), 16);
  AwaitTick(paused_at + 20);
  EXPECT_TRUE(absl::IsFailedPrecondition(Step("").status()));
}

TEST_F(ControlTest, ShowsAHaltedMatchToASpectatorWhoArrives) {
  ASSERT_EQ(Create("speed: 16"), absl::OkStatus());
  AwaitTick(30);
  const uint32_t paused_at = SetPace("paused: true")->summary().tick();
  RigClient watcher(registry, now);
  watcher.Send(Parsed<v1::WatchRequest>("faction: 'blue'"));
  ASSERT_EQ(watcher.Read(), 1);
  EXPECT_EQ(watcher.snapshot().tick(), paused_at);
}

TEST_F(ControlTest, AppliesCommandsThatBuildOnEachOtherAndReportsTheirEvents) {
  ASSERT_EQ(Create("stepped: true", kOpenField), absl::OkStatus());
  ASSERT_EQ(Send("commands {spawn {name: 'new' faction: 'red' archetype: 'rifleman' at {}}}"),
            absl::OkStatus());
  const v1::Snapshot snapshot =
      Step("ticks: 2 commands {teleport {who: 'new' to {x: 9}}} query {snapshot: true}")
          ->state()
          .snapshot();
  ASSERT_EQ(snapshot.characters_size(), 1);
  EXPECT_NEAR(snapshot.characters(0).position().x(), 9, 0.5);
  EXPECT_TRUE(snapshot.events(0).has_spawned());
  EXPECT_EQ(snapshot.events(0).tick(), 1);
}

TEST_F(ControlTest, TakesNoCommandOfABatchWithABadOne) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  const auto step = Step("commands {remove {who: 'red.1'}} commands {remove {who: 'red.1'}}");
  EXPECT_THAT(MessageOf(step.status()), HasSubstr("commands[1]: remove"));
  EXPECT_THAT(MessageOf(Send("commands {remove {who: 'bleu.1'}}")), HasSubstr("'blue.1'"));
  EXPECT_EQ(Step("query {hash: true}")->state().hash(), HashOfPlainRun(1, 1));
}

TEST_F(ControlTest, TellsAFactionOnlyWhatItKnows) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  const v1::Snapshot seen =
      Step("ticks: 90 query {snapshot: true faction: 'red'}")->state().snapshot();
  EXPECT_GT(seen.beliefs_size(), 0);
  EXPECT_GT(seen.events_size(), 0);
  for (const v1::Character& character : seen.characters()) EXPECT_EQ(character.faction(), "red");
  for (const v1::Event& event : seen.events()) EXPECT_THAT(event.actor(), HasSubstr("red"));
}

TEST_F(ControlTest, CutsAStepShortBeforeItsEventsOutgrowAReply) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  const v1::StepMatchResponse step = Step("ticks: 1000000 query {snapshot: true}").value();
  EXPECT_LT(step.ticks(), 1000000);
  EXPECT_EQ(step.state().snapshot().tick(), step.ticks());
  EXPECT_LT(step.ByteSizeLong(), 2 << 20);
}

TEST_F(ControlTest, LeavesTheRoundsOfASteppedMatchToItsCaller) {
  ASSERT_EQ(Create("stepped: true seed: 4", kExecution), absl::OkStatus());
  const v1::MatchState end = Step("ticks: 100000 query {hash: true}")->state();
  EXPECT_EQ(end.summary().winner(), "red");
  EXPECT_EQ(Step("ticks: 1000")->ticks(), 0);
  EXPECT_EQ(control.StartRound({})->state().summary().seed(), 5);
  EXPECT_EQ(control.StartRound(Parsed<v1::StartRoundRequest>("seed: 4"))->state().summary().round(),
            3);
  EXPECT_EQ(Step("ticks: 100000 query {hash: true}")->state().hash(), end.hash());
}

TEST_F(ControlTest, StepsAPausedMatchIntoItsNextRound) {
  ASSERT_EQ(Create("paused: true", kExecution), absl::OkStatus());
  ASSERT_TRUE(Step("ticks: 100000")->state().summary().ended());
  const v1::MatchSummary next = Step("")->state().summary();
  EXPECT_EQ(std::pair(next.round(), next.tick()), std::pair(2U, 1U));
}

TEST_F(ControlTest, EndsASkirmishWhenOnlyPlayersAreLeftOnOneSide) {
  const auto as_skirmish = [](const v1::CreateMatchRequest& request) {
    return MatchContent{ModelFromYaml(request.scenario_yaml()), {.is_skirmish = true}};
  };
  const std::string step =
      "ticks: 60 commands {join_player {name: 'me' faction: 'red'}} "
      "commands {remove {who: 'squad'}} ";
  ASSERT_EQ(Create("stepped: true match_id: 'a'", kExecution, as_skirmish), absl::OkStatus());
  ASSERT_EQ(Create("stepped: true match_id: 'b'", kExecution), absl::OkStatus());
  EXPECT_EQ(Step(step + "match_id: 'a'")->state().summary().winner(), "blue");
  EXPECT_FALSE(Step(step + "match_id: 'b'")->state().summary().ended());
}

TEST_F(ControlTest, SharesModelsAndCapsMatches) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  EXPECT_TRUE(absl::IsAlreadyExists(Create("match_id: 'match-1'")));
  ASSERT_EQ(Create("stepped: true", kExecution), absl::OkStatus());
  const auto model = [&](const char* id) {
    return registry.Find(id).value()->Live("").value()->shared_model();
  };
  EXPECT_EQ(model("match-1"), model("match-2"));
  EXPECT_NE(model("match-1"), model("match-3"));
  EXPECT_EQ(model("match-1")->level, model("match-3")->level);

  EXPECT_TRUE(absl::IsResourceExhausted(Create("")));
  EXPECT_EQ(End("match_id: 'match-2'"), absl::OkStatus());
  EXPECT_EQ(Create(""), absl::OkStatus());
}

TEST_F(ControlTest, FreesAnEndedMatchAndTellsItsClients) {
  ASSERT_EQ(Create("match_id: 'a'"), absl::OkStatus());
  const std::weak_ptr<MatchSource> match = registry.Find("a").value();
  {
    RigClient watcher(registry, now);
    watcher.Send(v1::WatchRequest());
    EXPECT_EQ(End("match_id: 'a'"), absl::OkStatus());
    watcher.Read();
    EXPECT_EQ(watcher.ending(), absl::AbortedError("match a was ended"));
  }
  EXPECT_TRUE(match.expired());
  EXPECT_TRUE(absl::IsNotFound(End("match_id: 'a'")));
}

TEST_F(ControlTest, ConfinesAFailureToItsMatch) {
  ASSERT_EQ(Create("stepped: true match_id: 'a'"), absl::OkStatus());
  ASSERT_EQ(Create("stepped: true match_id: 'b'"), absl::OkStatus());
  pool.armed = true;
  EXPECT_TRUE(absl::IsInternal(Step("match_id: 'a'").status()));
  EXPECT_TRUE(absl::IsInternal(Step("match_id: 'a'").status()));
  EXPECT_THAT(control.ListMatches({})->matches(0).failure(), HasSubstr("out of luck"));
  EXPECT_EQ(Step("match_id: 'b' query {hash: true}")->state().hash(), HashOfPlainRun(1, 1));
  EXPECT_EQ(End("match_id: 'a'"), absl::OkStatus());
}

TEST_F(ControlTest, AnswersOtherCallsDuringALongStepOrALoad) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  std::latch may_load(1);
  auto creation = std::async(std::launch::async, [&] {
    return Create("", kBrawl, [&](const v1::CreateMatchRequest& request) {
      may_load.wait();
      return Load(request);
    });
  });
  auto step = std::async(std::launch::async, [&] { return Step("ticks: 1000000").status(); });
  AwaitTick(1);
  EXPECT_EQ(End(""), absl::OkStatus());
  EXPECT_TRUE(absl::IsAborted(step.get()));
  may_load.count_down();
  EXPECT_EQ(creation.get(), absl::OkStatus());
}

TEST_F(ControlTest, GivesUpAStepWhoseCallerHasGone) {
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  int asked = 0;
  const auto step = control.StepMatch(Parsed<v1::StepMatchRequest>("ticks: 1000000"),
                                      [&] { return ++asked > 1; });
  EXPECT_TRUE(absl::IsCancelled(step.status()));
  EXPECT_EQ(Step("")->ticks(), 1);
}

TEST_F(ControlTest, RefusesBadRequestsByName) {
  EXPECT_THAT(MessageOf(Create("match_id: 'a b'")), HasSubstr("match_id"));
  EXPECT_THAT(MessageOf(Create("speed: nan")), HasSubstr("speed"));
  EXPECT_THAT(MessageOf(Create("stepped: true paused: true")), HasSubstr("real-time"));
  EXPECT_THAT(MessageOf(Create("", "")), HasSubstr("needs an input"));
  ASSERT_EQ(Create("stepped: true"), absl::OkStatus());
  EXPECT_THAT(MessageOf(Step("ticks: 0").status()), HasSubstr("ticks is 0"));
  EXPECT_THAT(MessageOf(Step("query {snapshot: true faction: 'rde'}").status()),
              HasSubstr("'red'"));
  EXPECT_THAT(MessageOf(SetPace("paused: true").status()), HasSubstr("stepped"));
}

}  // namespace
}  // namespace enfilade
