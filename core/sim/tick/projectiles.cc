#include <algorithm>
#include <map>

#include "core/senses/projectile_sense.h"
#include "core/sim/tick/phases.h"
#include "core/world/projectiles/blast.h"

namespace enfilade {
namespace {

void WakeIfNearBurst(Slot slot, State& state) {
  const auto is_near = [&](const KnownProjectile& known) {
    return Distance(known.burst, state.world.bodies[slot].position()) < 2 * known.blast_meters;
  };
  if (std::ranges::any_of(state.minds[slot].projectiles.known, is_near))
    state.activities[slot].Wake();
}

// Those of one faction who perceived the same moment of a flight expect the same burst.
void TellWitnesses(const Frame& frame, std::span<const Witness> witnesses) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  std::map<std::pair<FactionId, Tick>, Vec3> bursts;
  for (const auto& [witness, percept] : witnesses) {
    const Body& body = state.world.bodies[witness.slot];
    if (body.is_player || rules.projectiles[percept.kind].blast_meters == 0) continue;
    const auto [burst, is_new] = bursts.try_emplace({body.faction, percept.tick});
    if (is_new) {
      const Airspace believed(rules, *frame.model.level, state.factions[body.faction].overlay);
      burst->second = ExpectedBurst(rules, believed, percept);
    }
    BelieveProjectile(rules, percept, burst->second, state.tick,
                      state.minds[witness.slot].projectiles);
    WakeIfNearBurst(witness.slot, state);
  }
}

void Burst(const Frame& frame, const Projectile& projectile) {
  State& state = frame.state;
  const Vec3 position = projectile.flight.position;
  state.events.push_back({projectile.owner, BurstEvent{projectile.kind, position}});
  AddBlastHits(frame.world(), projectile, frame.scratch.chunks.back().hits);
  if (const float meters = frame.model.rules.projectiles[projectile.kind].sound_meters;
      meters > 0) {
    const Body& owner = state.world.bodies[projectile.owner];
    frame.scratch.chunks.back().sounds.push_back(
        {state.tick, {projectile.owner, owner.generation}, owner.faction, position, meters, true});
  }
  if (frame.model.rules.projectiles[projectile.kind].smoke_meters > 0)
    state.world.smoke.push_back({projectile.kind, position, state.tick, projectile.known_to});
  // Every soldier who knew of the projectile learns that it has burst.
  for (const Witness& witness : projectile.witnesses) {
    if (state.world.bodies[witness.body.slot].generation != witness.body.generation) continue;
    WakeIfNearBurst(witness.body.slot, state);
    ForgetProjectile(witness.percept, state.minds[witness.body.slot].projectiles);
  }
}

}  // namespace

void NoticeProjectiles(const Frame& frame) {
  for (Projectile& projectile : frame.state.world.projectiles) {
    const size_t known = projectile.witnesses.size();
    FindWitnesses(frame.world(), frame.scratch.haze, frame.state.intents, projectile);
    TellWitnesses(frame, std::span(projectile.witnesses).subspan(known));
  }
}

void FlyProjectiles(const Frame& frame) {
  State& state = frame.state;
  World& world = state.world;
  const Rules& rules = frame.model.rules;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (Projectile& projectile : output.launched) {
      TellWitnesses(frame, projectile.witnesses);
      world.projectiles.push_back(std::move(projectile));
    }
    output.launched.clear();
  }

  const Airspace air(rules, *frame.model.level, world.overlay);
  for (Projectile& projectile : world.projectiles) {
    air.Advance(rules.projectiles[projectile.kind], projectile.flight);
    if (state.tick >= projectile.burst_tick) Burst(frame, projectile);
  }
  // A projectile is removed with its owner, or the slot's next character would be blamed.
  std::erase_if(world.projectiles, [&](const Projectile& projectile) {
    return state.tick >= projectile.burst_tick ||
           state.roster.characters[projectile.owner].removed();
  });
  std::erase_if(world.smoke, [&](const Smoke& smoke) {
    return state.tick - smoke.burst_tick >= rules.projectiles[smoke.kind].smoke_ticks;
  });
}

}  // namespace enfilade
