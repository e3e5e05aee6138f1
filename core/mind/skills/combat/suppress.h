// suppress: keeps a hidden enemy down, by firing at the places where he could show himself.
#pragma once

#include "core/base/fields.h"
#include "core/mind/combat/firing_places.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Suppress {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    FiringPlaces places;  // Empty unless it is running.
    Vec3 threat{0};

    ENFILADE_FIELDS(Memory, (1, places), (2, threat));
  };

  explicit Suppress(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  float fire_seconds_;
  float covering_seconds_;
  float spread_meters_;
};

}  // namespace enfilade
