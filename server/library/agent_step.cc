#include "server/library/agent_step.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/api/match.h"
#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/sim/commands/commands.h"
#include "server/host/matches/live_match.h"
#include "server/host/wire_format.h"

namespace enfilade {
namespace {

constexpr float kFullTurnDegreesPerSecond = 360;
constexpr float kFullTiltDegreesPerSecond = 90;

// The nearest of `count` slots, which are spread from 0 to 1.
uint32_t SlotAt(float share, size_t count) {
  return count == 0 ? 0 : std::lround(Clamp01(share) * (count - 1));
}

void WriteInput(const enfilade_action& action, const Body& body, const Gun& gun, float seconds,
                v1::PlayerInput& input) {
  const auto bounded = [](float value) { return Clamp(value, -1, 1); };
  const float facing =
      WrapDegrees(body.facing_degrees + bounded(action.turn) * kFullTurnDegreesPerSecond * seconds);
  const Vec2 move = FacingDirection(facing) * bounded(action.forward) +
                    FacingDirection(facing + 90) * bounded(action.sideways);
  input.set_move_x(move.x);
  input.set_move_z(move.y);
  input.set_facing(facing);
  input.set_pitch(Clamp(
      body.pitch_degrees + bounded(action.tilt) * kFullTiltDegreesPerSecond * seconds, -90, 90));
  input.set_fire(action.fire > 0);
  input.set_aim(action.aim > 0);
  input.set_sprint(action.sprint > 0);
  input.set_crouch(action.crouch > 0);
  input.set_roll(action.roll > 0);
  input.set_reload(action.reload > 0);
  input.set_use(action.use > 0);
  input.set_jump(action.jump > 0);
  input.set_melee(action.melee > 0);
  input.set_throw_grenade(action.throw_grenade > 0);
  input.set_weapon_slot(SlotAt(action.weapon, gun.magazines.size()));
  input.set_grenade_slot(SlotAt(action.grenade, gun.pouch.counts.size()));
}

bool AreEnemies(const Match& match, Slot one, Slot other) {
  const std::vector<Body>& bodies = match.state().world.bodies;
  return Contains(match.model().rules.factions[bodies[one].faction].enemies, bodies[other].faction);
}

void AddHarmOfLastTick(const Match& match, Slot agent, enfilade_outcome& outcome) {
  for (const Event& event : match.state().events) {
    const auto* damaged = event.As<DamagedEvent>();
    if (damaged == nullptr && event.As<KilledEvent>() == nullptr) continue;
    const int amount = damaged != nullptr ? damaged->amount : 1;
    if (event.actor == agent) {
      (damaged != nullptr ? outcome.damage_taken : outcome.deaths) += amount;
    } else if (event.other() == agent && AreEnemies(match, agent, event.actor)) {
      (damaged != nullptr ? outcome.damage_dealt : outcome.kills) += amount;
    }
  }
}

// Adds the points that the sides have now, times `sign`.
void AddPoints(const Match& match, FactionId side, int sign, enfilade_outcome& outcome) {
  const std::vector<Score>& scores = match.state().scores;
  outcome.points += sign * scores[side].points;
  for (size_t other = 0; other < scores.size(); ++other) {
    if (Contains(match.model().rules.factions[side].enemies, other))
      outcome.enemy_points += sign * scores[other].points;
  }
}

void AddStanding(const Match& match, std::optional<Slot> agent, enfilade_outcome& outcome) {
  const State& state = match.state();
  outcome.tick = state.tick;
  outcome.ended = state.outcome.ended ? 1 : 0;
  if (!agent || state.outcome.winner == Outcome::kNobody) return;
  const FactionRules& side = match.model().rules.factions[state.world.bodies[*agent].faction];
  outcome.won = Contains(side.friends, state.outcome.winner) ? 1 : -1;
}

absl::Status JoinAsAgent(LiveMatch& match, const enfilade_agent& agent) {
  if (!IsUtf8(agent.name)) return BadInput("its name is not UTF-8");
  v1::Command join;
  join.mutable_join_player()->set_name(agent.name);
  join.mutable_join_player()->set_faction(agent.faction);
  RETURN_IF_ERROR(CheckCommand(match.simulation().model(), match.simulation().state(), join));
  SerialExecutor executor;
  match.AdvanceUnwatched({&join, 1}, executor);
  return absl::OkStatus();
}

void PlayTicks(LiveMatch& match, Slot agent, const v1::Command& input, uint32_t ticks,
               enfilade_outcome& outcome) {
  const Match& simulation = match.simulation();
  const FactionId side = simulation.state().world.bodies[agent].faction;
  SerialExecutor executor;  // The threads have a match each.
  AddPoints(simulation, side, -1, outcome);
  for (uint32_t tick = 0; tick < ticks && !match.RoundIsOver(); ++tick) {
    match.AdvanceUnwatched({&input, tick == 0 ? 1U : 0U}, executor);  // An input holds.
    AddHarmOfLastTick(simulation, agent, outcome);
  }
  AddPoints(simulation, side, 1, outcome);
}

}  // namespace

bool IsFinite(const enfilade_action& action) {
  const auto values = std::bit_cast<std::array<float, sizeof(action) / sizeof(float)>>(action);
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

absl::Status AgentStepper::Step(LiveMatch& match, const enfilade_agent& agent,
                                const enfilade_action& action, uint32_t ticks,
                                enfilade_observation& observation, enfilade_outcome& outcome) {
  if (agent.restarts) RETURN_IF_ERROR(match.StartRound(agent.seed, Clock::now()));
  const Match& simulation = match.simulation();
  const State& state = simulation.state();
  outcome = {};
  std::optional<Slot> slot = FindCharacter(state, agent.name);
  if (!match.RoundIsOver() && slot) {
    v1::SetInput& set = *input_.mutable_set_input();
    set.mutable_player()->assign(agent.name);
    WriteInput(action, state.world.bodies[*slot], state.world.guns[*slot],
               simulation.model().rules.rate.Seconds(ticks), *set.mutable_input());
    RETURN_IF_ERROR(CheckCommand(simulation.model(), state, input_));
    PlayTicks(match, *slot, input_, ticks, outcome);
  } else if (!match.RoundIsOver()) {
    RETURN_IF_ERROR(JoinAsAgent(match, agent));
  }

  slot = FindCharacter(state, agent.name);  // A script may have removed it.
  AddStanding(simulation, slot, outcome);
  observation = slot ? Observe(simulation.model(), state, *slot, scratch_) : enfilade_observation{};
  return absl::OkStatus();
}

}  // namespace enfilade
