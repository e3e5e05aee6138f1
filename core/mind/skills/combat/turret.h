// turret: mans a mounted gun that bears on its target, and leaves it when flanked.
#pragma once

#include "core/agent/pose.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class ManTurret {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .cooldown_seconds = 4};

  struct Memory {
    int turret = kNoTurret;
    Tick had_target_tick = 0;
    bool lost = false;  // It could not get there, or someone else did first
    ENFILADE_FIELDS(Memory, (1, turret), (2, had_target_tick), (3, lost));
  };

  explicit ManTurret(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  int FindGun(const Soldier& soldier) const;

  float range_meters_;
  float wait_seconds_;
};

}  // namespace enfilade
