#include "core/sim/tick/projectiles.h"

#include "core/senses/projectile_sense.h"
#include "core/world/projectiles/blast.h"

namespace enfilade {
namespace {

void TellWitness(const Frame& frame, const Witness& witness) {
  State& state = frame.state;
  const Body& body = state.world.bodies[witness.body.slot];
  if (body.is_player) return;
  const Airspace believed(frame.model.rules, *frame.model.level,
                          state.factions[body.faction].overlay);
  BelieveGrenade(frame.model.rules, believed, witness.percept, state.tick,
                 state.minds[witness.body.slot].grenades);
}

void Burst(const Frame& frame, const Grenade& grenade) {
  State& state = frame.state;
  const Vec3 position = grenade.flight.position;
  state.events.push_back({.kind = EventKind::kGrenadeBurst,
                          .actor = grenade.thrower,
                          .amount = grenade.kind,
                          .to = position});
  AddBlastHits(frame.world(), grenade, frame.scratch.chunks.back().hits);
  if (const float meters = frame.model.rules.grenades[grenade.kind].sound_meters; meters > 0) {
    const Body& thrower = state.world.bodies[grenade.thrower];
    frame.scratch.chunks.back().sounds.push_back({state.tick,
                                                  {grenade.thrower, thrower.generation},
                                                  thrower.faction,
                                                  position,
                                                  meters,
                                                  true});
  }
  if (frame.model.rules.grenades[grenade.kind].smoke_meters > 0)
    state.world.smoke.push_back({grenade.kind, position, state.tick, grenade.known_to});
  // Whoever was waiting for the bang hears it.
  for (const Witness& witness : grenade.witnesses) {
    if (state.world.bodies[witness.body.slot].generation != witness.body.generation) continue;
    ForgetGrenade(witness.percept, state.minds[witness.body.slot].grenades);
  }
}

}  // namespace

void NoticeGrenades(const Frame& frame) {
  for (Grenade& grenade : frame.state.world.grenades) {
    const size_t known = grenade.witnesses.size();
    FindWitnesses(frame.world(), frame.scratch.haze, frame.state.intents, grenade);
    for (const Witness& witness : std::span(grenade.witnesses).subspan(known))
      TellWitness(frame, witness);
  }
}

void FlyGrenades(const Frame& frame) {
  State& state = frame.state;
  World& world = state.world;
  const Rules& rules = frame.model.rules;
  for (ChunkOutput& output : frame.scratch.chunks) {
    for (Grenade& grenade : output.thrown) {
      TellWitness(frame, grenade.witnesses.front());
      world.grenades.push_back(std::move(grenade));
    }
    output.thrown.clear();
  }

  const Airspace air(rules, *frame.model.level, world.overlay);
  for (Grenade& grenade : world.grenades) {
    air.Advance(rules.grenades[grenade.kind], grenade.flight);
    if (state.tick >= grenade.burst_tick) Burst(frame, grenade);
  }
  // One whose thrower has left the match goes too, or the slot's next tenant would be blamed.
  std::erase_if(world.grenades, [&](const Grenade& grenade) {
    return state.tick >= grenade.burst_tick || state.roster.characters[grenade.thrower].removed();
  });
  std::erase_if(world.smoke, [&](const Smoke& smoke) {
    return state.tick - smoke.burst_tick >= rules.grenades[smoke.kind].smoke_ticks;
  });
}

}  // namespace enfilade
