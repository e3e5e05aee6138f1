// grenade: throws a grenade at a hidden target, or smoke when it is outgunned in the open.
#pragma once

#include "core/base/fields.h"
#include "core/mind/combat/arcs.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class UseGrenade {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    Tick release_tick = kNever;  // kNever unless it is winding up.
    ThrowOrder order;
    Vec3 velocity{0};
    bool crouching = false;
    ENFILADE_FIELDS(Memory, (1, release_tick), (2, order), (3, velocity), (4, crouching));
  };

  explicit UseGrenade(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& soldier, Memory& memory) const;

 private:
  // With no order, the reason says why not.
  struct Occasion {
    std::string_view reason;
    std::optional<ThrowOrder> order;
  };

  Occasion FindOccasion(const Soldier& soldier) const;
  Occasion OccasionToFlush(const Soldier& soldier) const;
  Occasion OccasionToScreen(const Soldier& soldier) const;
  bool HasSquadmateTheTurn(const Soldier& soldier, Tick own_turn) const;

  float hidden_seconds_;
  float stale_seconds_;
  float search_seconds_;
  int arcs_per_search_;
  float miss_meters_;
  float margin_meters_;
  float windup_seconds_;
  float squad_seconds_;
  float smoke_meters_;
  float smoke_odds_;
};

}  // namespace enfilade
