#include <vector>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/api/match.h"
#include "core/base/system/thread_pool.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/tick/step.h"
#include "tests/support/battle.h"
#include "tests/support/shuffled_executor.h"

namespace enfilade {
namespace {

constexpr int kTicks = 450;

std::shared_ptr<const Model> BusyBattle() {
  return ModelFromYaml(R"(
level: demo
factions: {red: {hostile_to: [blue]}, blue: {}}
weapon_skills: {assault_rifle: {max_shooters_per_target: 3}, tracked: {extends: assault_rifle, aim: tracked}}
archetypes: {rifleman: {dropped_weapon_time: 4}}
pickups: {kit: {at: [-24, 0, -3], health: 50, rounds: 30, weapon: shotgun-pump-a, respawn_seconds: 1}}
spawns:
  - {faction: red, at: [-50, 0, 0], radius: 70, count: 100, squad_size: 5, advance_to: [50, 0, 0], respawn_seconds: 1}
  - {faction: blue, at: [50, 0, 0], radius: 70, count: 100, squad_size: 5, advance_to: [-50, 0, 0], respawn_seconds: 4}
  - {faction: blue, at: [0, 0, 20], radius: 40, count: 20, weapon_skill: tracked, extra_weapon_skills: [rocket_launcher_a], finite_rounds: true, difficulty: elite}
player_spawns: [{faction: red, at: [-50, 0, 0], radius: 4}])");
}

std::vector<v1::Command> PlayerCommands(Tick tick) {
  if (tick % 200 == 10) return {ParseCommand("join_player {name: 'p' faction: 'red'}")};
  if (tick % 50 == 20)
    return {ParseCommand("show_grenade {name: 'g' grenade: 'frag' at {x: -20 y: 2}}")};
  if (tick % 50 == 45) return {ParseCommand("burst {name: 'g' grenade: 'frag' at {x: -20}}")};
  if (tick % 200 == 190) return {ParseCommand("remove {who: 'p'}")};
  return {ParseCommand(absl::StrFormat(
      "set_input {player: 'p' input {move_x: 1 fire: true facing: %d shown_tick: %d.5}}", tick * 7,
      std::max<Tick>(tick - 4, 0)))};
}

State PlayOut(const std::shared_ptr<const Model>& model, Executor& executor, uint32_t seed = 1) {
  Match simulation(model, seed);
  for (Tick tick = 0; tick < kTicks; ++tick) simulation.Step(PlayerCommands(tick), executor);
  return simulation.state();
}

TEST(Determinism, EveryExecutorGivesTheSameHash) {
  const auto model = BusyBattle();
  ThreadPool one(1);
  const State expected = PlayOut(model, one);
  EXPECT_GT(expected.scores[0].deaths, 20);

  ThreadPool two(2);
  ThreadPool seven(7);
  ShuffledExecutor shuffled(5);
  for (Executor* executor : std::vector<Executor*>{&two, &seven, &shuffled}) {
    const State state = PlayOut(model, *executor);
    EXPECT_EQ(DiffStates(state, expected), std::nullopt);
    EXPECT_EQ(HashState(state), HashState(expected));
  }
  EXPECT_NE(HashState(PlayOut(model, one, 2)), HashState(expected));
}

TEST(Determinism, SavingAndReloadingAtEveryTickChangesNothing) {
  const auto model = BusyBattle();
  SerialExecutor executor;
  Match unbroken(model, 1);
  State reloaded = unbroken.state();
  for (Tick tick = 0; tick < kTicks; ++tick) {
    unbroken.Step(PlayerCommands(tick), executor);
    reloaded = LoadState(SaveState(reloaded)).value();
    Scratch fresh;
    Step(*model, reloaded, PlayerCommands(tick), fresh, executor);
    ASSERT_EQ(HashState(reloaded), HashState(unbroken.state()))
        << *DiffStates(reloaded, unbroken.state());
  }
}

TEST(Determinism, ClearingAHouseIsTheSameShuffledAndReloadedAtEveryTick) {
  const auto model = BuiltInModel("breach");
  SerialExecutor serial;
  ShuffledExecutor shuffled(3);
  Match unbroken(model, 1);
  State reloaded = unbroken.state();
  for (Tick tick = 0; tick < 3 * kTicks; ++tick) {
    unbroken.Step({}, serial);
    reloaded = LoadState(SaveState(reloaded)).value();
    Scratch fresh;
    Step(*model, reloaded, {}, fresh, shuffled);
    ASSERT_EQ(HashState(reloaded), HashState(unbroken.state()))
        << *DiffStates(reloaded, unbroken.state());
  }
  EXPECT_TRUE(std::ranges::any_of(
      reloaded.factions, [](const FactionMind& one) { return !one.rooms.cleared.empty(); }));
}

TEST(Determinism, AskingForReasonsChangesNothing) {
  const auto model = BusyBattle();
  SerialExecutor executor;
  State asked = NewState(*model, 1);
  Scratch scratch;
  size_t scores = 0;
  for (Tick tick = 0; tick < kTicks; ++tick) {
    Explanation why;
    Step(*model, asked, PlayerCommands(tick), scratch, executor, nullptr,
         {static_cast<Slot>(tick % 200), &why});
    scores += why.targets.size();
  }
  EXPECT_GT(scores, 100);
  EXPECT_EQ(DiffStates(asked, PlayOut(model, executor)), std::nullopt);
}

TEST(Determinism, ADifferenceIsNamed) {
  const State state = NewState(*BusyBattle(), 1);
  State changed = state;
  changed.minds[17].target.track = 5;
  EXPECT_EQ(DiffStates(state, changed), "tick 0: minds[17].target.track differs");
}

}  // namespace
}  // namespace enfilade
