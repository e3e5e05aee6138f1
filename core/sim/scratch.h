// Indexes and buffers that a tick builds for itself. Destroying them between ticks changes nothing.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/mind/beliefs/blackboard.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/requests.h"
#include "core/mind/squad/team.h"
#include "core/script/sandbox.h"
#include "core/senses/sight.h"
#include "core/sim/mission.h"
#include "core/sim/spatial_order.h"
#include "core/world/bodies/crowding.h"
#include "core/world/bodies/damage.h"
#include "core/world/bodies/suppression.h"
#include "core/world/body_index.h"
#include "core/world/haze.h"
#include "core/world/sound_field.h"

namespace enfilade {

// Aligned, like ChunkOutput, so that two threads never write to one cache line.
struct alignas(64) WorkerScratch {
  SightScratch sight;
  std::vector<Percept> percepts;
  Crowd crowd;
  Workspace workspace;
  std::vector<Member> members;
};

// What one chunk of slots wants done to shared data. It is joined in chunk order.
struct alignas(64) ChunkOutput {
  std::vector<Event> events;
  std::vector<Discovery> discoveries;
  Requests requests;
  std::vector<Hit> hits;
  std::vector<Projectile> launched;
  std::vector<NearMiss> near_misses;
  std::vector<Sound> sounds;
  std::vector<Slot> fallen;  // Dead bodies whose time to vanish or respawn has come.
  std::vector<Slot> downed;
  std::vector<Slot> thinking;
  uint64_t hash = 0;
  int engaged = 0;
};

// Counts from the last tick, for reports.
struct TickCounts {
  int living = 0;
  int thinking = 0;
  int engaged = 0;                // Those who see their target.
  std::vector<Tick> route_waits;  // Of the route requests that were answered.
};

struct Model;

// A Scratch may be used with only one Model.
struct Scratch {
  std::shared_ptr<const Model> tuned;  // The Model with `tuned_by` applied. Null if untuned.
  Tuning tuned_by;
  std::unique_ptr<Sandbox> sandbox;  // Made on first use.
  std::unique_ptr<Sandbox> mode_sandbox;
  size_t paged_slots = 0;  // The room that State had when it was last put on huge pages.
  BodyIndex index;
  SpatialOrder spatial_order;
  std::vector<Slot> scanning;  // The living whose turn it is to scan and listen, in spatial order.
  std::vector<Slot> thinking;  // Likewise those who think in this tick.
  Haze haze;
  SoundField sounds;
  std::vector<Blackboard> blackboards;   // By faction.
  std::vector<NeutralsInView> neutrals;  // By slot. Empty if no faction is neutral to another.
  std::vector<WorkerScratch> workers;
  std::vector<ChunkOutput> chunks;
  Requests requests;
  std::vector<int> route_expansions;
  std::vector<Hit> hits;
  TickCounts counts;
};

}  // namespace enfilade
