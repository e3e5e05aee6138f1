// open_combat: fights without cover. It holds its range, and moves when it has no shot.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class OpenCombat {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    Tick had_shot_tick = 0;
    ENFILADE_FIELDS(Memory, (1, had_shot_tick));
  };

  explicit OpenCombat(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  float blind_fire_seconds_;
  float walking_meters_;
};

}  // namespace enfilade
