#include "core/sim/entities/bystanders.h"

#include <algorithm>
#include <bit>

#include "core/senses/bystander_sense.h"

namespace enfilade {
namespace {

// Past this many, a faction's oldest remains are dropped. With a limit shared by all factions,
// unseen enemy deaths would change what a soldier finds.
constexpr int kMostRemainsOfFaction = 32;
constexpr float kRemainsSeenMeters = 30;

bool KnowsOfAFight(const Rules& rules, const State& state, Slot slot) {
  const Mind& mind = state.minds[slot];
  const Tick alarm = std::max(mind.beliefs.gunfire_tick, mind.beliefs.ambushed_tick);
  return mind.target.track != kNoTrack ||
         rules.rate.Seconds(state.tick - alarm) <
             rules.archetypes[mind.archetype].habits.on_edge_seconds;
}

// One who sees a friend fall to a shot that nobody heard is as good as shot at.
void AlarmBy(const Rules& rules, const Remains& remains, Slot slot, State& state) {
  const Vec3 own = state.world.bodies[slot].position();
  Beliefs& beliefs = state.WakeMind(slot).beliefs;
  Believe({.kind = PerceptKind::kFoundBody, .position = remains.position}, own, kNoTrack,
          rules.rate, state.tick, beliefs);
  if (state.tick - remains.fell_tick <= 1)
    Believe({.kind = PerceptKind::kShotAtUnheard}, own, kNoTrack, rules.rate, state.tick, beliefs);
}

// Returns whether any friend sees them.
bool ShowRemains(const Frame& frame, const Remains& remains) {
  const Rules& rules = frame.model.rules;
  State& state = frame.state;
  const WorldContext world = frame.world();
  bool found = false;
  world.index.grid().ForEachNear(
      Flat(remains.position), kRemainsSeenMeters, [&](const PointGrid::Point& point) {
        if (!Contains(rules.factions[remains.faction].friends, point.kind)) return;
        const Body& body = state.world.bodies[point.id];
        if (!body.alive() || body.is_player) return;
        const bool knows = KnowsOfAFight(rules, state, point.id);
        if ((found && knows) || !SeesGround(world, frame.scratch.haze, body,
                                            state.intents[point.id].awareness, remains.position))
          return;
        found = true;
        if (!knows) AlarmBy(rules, remains, point.id, state);
      });
  return found;
}

}  // namespace

void LeaveRemains(const Model& model, Slot victim, State& state) {
  const Body& body = state.world.bodies[victim];
  const Tick lasts = model.rules.archetypes[body.archetype].body_ticks;
  if (lasts == 0) return;
  std::vector<Remains>& all = state.world.remains;
  if (std::ranges::count(all, body.faction, &Remains::faction) == kMostRemainsOfFaction)
    all.erase(std::ranges::find(all, body.faction, &Remains::faction));
  all.push_back(
      {{victim, body.generation}, body.faction, body.position(), state.tick, state.tick + lasts});
}

void NoticeRemains(const Frame& frame) {
  const Tick now = frame.state.tick;
  const Tick period = 2 * frame.model.rules.rate.think_period();
  std::erase_if(frame.state.world.remains, [&](const Remains& remains) {
    return now >= remains.gone_tick ||
           ((now - remains.fell_tick) % period == 1 && ShowRemains(frame, remains));
  });
}

void NoticeNeutrals(const Frame& frame) {
  const Rules& rules = frame.model.rules;
  const State& state = frame.state;
  const auto has_neutrals = [&](const FactionRules& faction) {
    return std::popcount(faction.friends | faction.enemies) < std::ssize(rules.factions);
  };
  std::vector<NeutralsInView>& neutrals = frame.scratch.neutrals;
  neutrals.clear();
  if (std::ranges::none_of(rules.factions, has_neutrals)) return;
  neutrals.resize(state.slots());
  const WorldContext world = frame.world();
  frame.ForEachSlot([&](Slot slot, WorkerScratch& worker, ChunkOutput& /*output*/) {
    const Body& body = state.world.bodies[slot];
    const Intent& intent = state.intents[slot];
    if (body.alive() && !body.is_player && (intent.aim || intent.focus != kNoTrack) &&
        has_neutrals(rules.factions[body.faction])) {
      neutrals[slot] =
          SeeNeutrals(world, frame.scratch.haze, body, intent.awareness, worker.sight.candidates);
    }
  });
}

}  // namespace enfilade
