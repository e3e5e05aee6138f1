// grenade_avoidance: runs from a grenade that it knows of, and keeps away until the burst.
#pragma once

#include <optional>

#include "core/base/fields.h"
#include "core/level/nav/navmesh.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class GrenadeAvoidance {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kReflex};

  struct Memory {
    Tick fled_tick = kLongAgo;  // When it last chose a refuge.
    ENFILADE_FIELDS(Memory, (1, fled_tick));
  };

  explicit GrenadeAvoidance(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  // The share of full damage that it expects there, from the grenades that it has reacted to.
  float HarmAt(const Soldier& soldier, Vec3 feet) const;
  std::optional<NavPoint> FindRefuge(const Soldier& soldier) const;

  float reaction_seconds_;
  float margin_meters_;
};

}  // namespace enfilade
