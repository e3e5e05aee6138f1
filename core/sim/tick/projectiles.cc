#include "core/senses/projectile_sense.h"
#include "core/sim/tick/phases.h"
#include "core/world/projectiles/blast.h"

namespace enfilade {
namespace {

void TellWitness(const Frame& frame, const Witness& witness) {
  State& state = frame.state;
  const Body& body = state.world.bodies[witness.body.slot];
  if (body.is_player) return;
  const Airspace believed(frame.model.rules, *frame.model.level,
                          state.factions[body.faction].overlay);
  BelieveProjectile(frame.model.rules, believed, witness.percept, state.tick,
                    state.minds[witness.body.slot].projectiles);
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
    ForgetProjectile(witness.percept, state.minds[witness.body.slot].projectiles);
  }
}

}  // namespace

void NoticeProjectiles(const Frame& frame) {
  for (Projectile& projectile : frame.state.world.projectiles) {
    const size_t known = projectile.witnesses.size();
    FindWitnesses(frame.world(), frame.scratch.haze, frame.state.intents, projectile);
    for (const Witness& witness : std::span(projectile.witnesses).subspan(known))
      TellWitness(frame, witness);
  }
}

void FlyProjectiles(const Frame& frame) {
  State& state = frame.state;
  World& world = state.world;
  const Rules& rules = frame.model.rules;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (Projectile& projectile : output.launched) {
      TellWitness(frame, projectile.witnesses.front());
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
