// revive: goes to a downed friend, and helps him up.
#pragma once

#include "core/level/nav/navmesh.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class ReviveFriend {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .cooldown_seconds = 1};

  struct Memory {
    NavPoint patient;
    bool lost = false;  // It could not get there, or someone else is going
    ENFILADE_FIELDS(Memory, (1, patient), (2, lost));
  };

  explicit ReviveFriend(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  std::optional<NavPoint> FindPatient(const Soldier& soldier) const;

  float range_meters_;
  float danger_meters_;
};

}  // namespace enfilade
