// The phases that turn intents into changes of the world.
#include <bit>
#include <utility>

#include "core/base/system/prefetch.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/doors.h"
#include "core/sim/entities/downed.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/tick/phases.h"
#include "core/world/bodies/action.h"
#include "core/world/bodies/movement.h"
#include "core/world/bodies/traversal.h"
#include "core/world/projectiles/throwing.h"
#include "core/world/weapons/firing.h"
#include "core/world/weapons/mounting.h"
#include "core/world/weapons/striking.h"
#include "core/world/weapons/tracked_aim.h"

namespace enfilade {
namespace {

uint64_t BitsOf(Vec2 pair) { return std::bit_cast<uint64_t>(pair); }

// Each part has an odd factor of its own, so that a change in any one changes the sum.
uint64_t FoldBody(uint64_t hash, const Body& body, const Intent& intent) {
  const uint64_t flags = uint64_t{intent.focus} << 32 | static_cast<uint32_t>(body.health) << 1 |
                         (intent.fire ? 1 : 0);
  return MixBits(hash + BitsOf(Flat(body.position())) * 0x9e3779b97f4a7c15 +
                 BitsOf({body.facing_degrees, body.position().y}) * 0xbf58476d1ce4e5b9 +
                 BitsOf(intent.move) * 0x94d049bb133111eb + flags);
}

// Prefetches a polygon six slots ahead, and its edges three slots ahead. It reads only data that
// moving does not write.
void PrefetchGround(const Frame& frame, Slot slot) {
  constexpr Slot kLead = 3;
  if (slot + 2 * kLead >= frame.state.slots()) return;
  const Navmesh& navmesh = frame.model.level->navmesh();
  const BodyIndex& index = frame.scratch.index;
  if (const PolyId far = index[slot + 2 * kLead].at.poly; far != kNoPoly)
    Prefetch(navmesh.data().polys[far]);
  const PolyId near = index[slot + kLead].at.poly;
  if (near != kNoPoly && frame.state.intents[slot + kLead].move != Vec2(0))
    PrefetchStart(navmesh.EdgesOf(near));
}

void PrefetchIfFallen(const Frame& frame, Slot slot) {
  if (slot < frame.state.slots() && !frame.scratch.index.figure(slot).alive())
    Prefetch(frame.state.roster.characters[slot]);
}

FireOutput FireOutputOf(ChunkOutput& output) {
  return {output.hits, output.near_misses, output.sounds, output.events, output.launched};
}

void CountShots(std::span<const Event> shots, State& state) {
  for (const Event& shot : shots) {
    if (shot.As<ShotEvent>() == nullptr) continue;
    Score& score = state.scores[state.world.bodies[shot.actor].faction];
    ++score.shots;
    if (shot.other() != kNoSlot) ++score.hits;
  }
}

// The sounds that everyone has had a turn to hear make way for the new ones.
void SpreadNoise(const Frame& frame) {
  World& world = frame.state.world;
  const Tick oldest = frame.state.tick + 1 - frame.model.rules.rate.think_period();
  std::erase_if(world.sounds, [&](const Sound& sound) { return sound.tick < oldest; });
  for (ChunkOutput& output : frame.scratch.chunks) {
    ApplyNearMisses(frame.world(), output.near_misses, world.bodies);
    world.sounds.insert(world.sounds.end(), output.sounds.begin(), output.sounds.end());
    output.near_misses.clear();
    output.sounds.clear();
  }
}

}  // namespace

void Move(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  const bool may_throw = state.mission.stage == MissionStage::kRunning;
  WorkDoors(frame);
  MountTurrets(frame.model.rules, state.intents, state.world);
  if (world.rules.has_tracked_aim) state.world.views.resize(state.slots());
  BeginTraversals(world, frame.model.links, state.intents, state.world.bodies, state.events);
  frame.ForEachSlot([&](Slot slot, WorkerScratch& worker, ChunkOutput& output) {
    PrefetchGround(frame, slot);
    Body& body = state.world.bodies[slot];
    if (!body.alive()) return;
    if (may_throw && (state.intents[slot].throw_grenade || body.is_player)) {
      ThrowGrenade(world, slot, state.intents[slot], state.world.guns[slot].pouch, output.launched,
                   output.events);
    }
    const TrackingRules* tracking = TrackingOf(world.rules, body, state.world.guns[slot]);
    if (tracking == nullptr) TurnBody(world.ArchetypeOf(body).body, state.intents[slot], body);
    MoveBody(world, slot, state.intents[slot], worker.crowd, body);
    if (tracking != nullptr)
      TrackAim(world, slot, *tracking, state.intents[slot], state.world.views[slot], body);
    output.hash = FoldBody(output.hash, body, state.intents[slot]);
  });
  for (ChunkOutput& output : frame.scratch.chunks) {
    state.trail_hash = MixBits(state.trail_hash + std::exchange(output.hash, 0));
  }
}

void Fire(const Frame& frame) {
  State& state = frame.state;
  const WorldContext world = frame.world();
  const size_t first_shot = state.events.size();
  frame.ForEachSlot([&](Slot slot, WorkerScratch& /*worker*/, ChunkOutput& output) {
    PrefetchIfFallen(frame, slot + 4);
    Body& body = state.world.bodies[slot];
    if (!body.alive()) {
      if (body.life == Life::kDowned) output.downed.push_back(slot);
      if (IsDueToChange(frame.model, state, slot)) output.fallen.push_back(slot);
      return;
    }
    Gun& gun = state.world.guns[slot];
    if (state.mission.stage == MissionStage::kRunning) {
      FireGun(world, slot, state.intents[slot], gun, FireOutputOf(output));
      Swing(world, slot, state.intents[slot], body, output.hits, output.events);
    }
    UpdateAction(world, state.intents[slot], gun, body);  // No other slot reads the action.
  });
  state.world.puppet_shots.clear();
  CountShots(std::span(state.events).subspan(first_shot), state);
}

void ApplyDamage(const Frame& frame) {
  State& state = frame.state;
  for (const ReportedHit& hit : std::exchange(state.world.reported_hits, {}))
    LandReportedHit(frame.world(), hit, state.world.guns,
                    FireOutputOf(frame.scratch.chunks.back()));
  std::vector<Hit>& hits = frame.scratch.hits;
  hits.clear();
  for (ChunkOutput& output : frame.scratch.chunks) {
    hits.insert(hits.end(), output.hits.begin(), output.hits.end());
    output.hits.clear();
  }
  SpreadNoise(frame);
  DamageProps(frame.model, hits, state);
  const size_t first = state.events.size();
  ApplyHits(frame.world(), hits, state.world.bodies, state.events);
  for (const Event& event : std::span(state.events).subspan(first)) {
    if (event.As<KilledEvent>() != nullptr) CountDeath(frame.model, event, state);
  }
  TendDowned(frame);
  if (state.roster.players > 0) {
    RecordPoses(state.world.bodies, frame.model.rules.rate, state.tick, state.world.history);
  }
}

}  // namespace enfilade
