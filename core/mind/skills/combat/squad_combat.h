// squad_combat: makes the moves that its squad's plan gives it, and stands watch while others
// make theirs.
#pragma once

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

// What a squad may do when a soldier with this skill leads it.
struct SquadTactics {
  bool bounding_overwatch = false;
  float bound_meters = 0;
  float assault_meters = 0;
  bool fix_and_flank = false;
  float flank_after_seconds = 0;
  float flank_meters = 0;
  float pull_back_odds = 0;
  float pull_back_meters = 0;
  bool split_search = false;
  float bound_exposure_seconds = 0;
};

class SquadCombat {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .follows_plans = true};

  struct Memory {
    Tick assigned_tick = kLongAgo;  // Of the assignment that it has set out on.

    ENFILADE_FIELDS(Memory, (1, assigned_tick));
  };

  explicit SquadCombat(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

  const SquadTactics& tactics() const { return tactics_; }

 private:
  SquadTactics tactics_;
};

}  // namespace enfilade
