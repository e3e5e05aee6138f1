// formation: keeps the place that its squad gives it out of combat: in the file, in the wedge,
// or at a post in its zone.
#pragma once

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/base/vec.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Formation {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kAmbient, .keeps_formation = true};

  struct Memory {
    Tick assigned_tick = kLongAgo;
    Vec3 place{0};
    Tick place_tick = 0;  // When the place last moved.
    bool direct = false;  // It is a straight walk away.

    ENFILADE_FIELDS(Memory, (1, assigned_tick), (2, place), (3, place_tick), (4, direct));
  };

  explicit Formation(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

  float spacing_meters() const { return spacing_meters_; }
  bool holds_zone() const { return holds_zone_; }

 private:
  void Flock(Soldier& soldier, const Memory& memory) const;

  float spacing_meters_;
  bool holds_zone_;
};

}  // namespace enfilade
