// What a learning agent's body perceives. It sees with the cones of a soldier in combat, and hears
// with a soldier's ears, so a body that it neither sees nor hears changes nothing here.
#pragma once

#include <utility>
#include <vector>

#include "core/agent/percept.h"
#include "core/world/body_index.h"
#include "core/world/haze.h"
#include "core/world/sound_field.h"
#include "server/library/enfilade.h"

namespace enfilade {

struct Model;
struct State;

// One worker's buffers.
struct ObservationScratch {
  uint64_t model_hash = 0;  // Of the Model that `haze` and `index` are for.
  const Model* model = nullptr;
  Haze haze;
  BodyIndex index;
  SoundField sounds;
  std::vector<std::pair<float, Slot>> in_cones;  // Each with its distance.
  std::vector<Percept> percepts;
};

// All zeros unless the body is alive.
enfilade_observation Observe(const Model& model, const State& state, Slot slot,
                             ObservationScratch& scratch);

}  // namespace enfilade
