// flee: hides from enemies that it cannot fight, and moves on when they come near.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Flee {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    Tick next_check = 0;
    bool hidden = false;          // Its position is a refuge, and not just a way to run
    Tick danger_tick = kLongAgo;  // When it last had cause to run.
    ENFILADE_FIELDS(Memory, (1, next_check), (2, hidden), (3, danger_tick));
  };

  explicit Flee(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  bool IsInDanger(const Soldier& soldier) const;

  float radius_meters_;
  float keep_away_meters_;
  float calm_seconds_;
  float below_health_;
};

}  // namespace enfilade
