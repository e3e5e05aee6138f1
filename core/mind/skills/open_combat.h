// open_combat: fights without cover. It holds its range, and moves when it has no shot.
#pragma once

#include "core/mind/beliefs.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class OpenCombat {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .hold_seconds = 1};

  struct Memory {
    Tick had_shot_tick = 0;
    Tick hold_until = 0;
    Tick retry_tick = 0;
    Tick move_until = kLongAgo;  // kLongAgo while it stands.
    ENFILADE_FIELDS(Memory, (1, had_shot_tick), (2, hold_until), (3, retry_tick), (4, move_until));
  };

  explicit OpenCombat(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  void Hold(Soldier& soldier, Memory& memory) const;
  void Move(Soldier& soldier, bool has_shot, Memory& memory) const;

  float blind_fire_seconds_;
  float patience_seconds_;
  float step_meters_;
  Range<float> hold_seconds_;
};

}  // namespace enfilade
