// charge: runs at its target, and fires whenever it can. It is the yardstick for real tactics.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Charge {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    Tick next_route = 0;
    ENFILADE_FIELDS(Memory, (1, next_route));
  };

  explicit Charge(const SkillSettings& settings)
      : stop_meters_(settings.Number("stop_distance")),
        blind_fire_seconds_(settings.Number("blind_fire_time")) {}

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  float stop_meters_;
  float blind_fire_seconds_;
};

}  // namespace enfilade
