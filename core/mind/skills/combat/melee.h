// melee: closes, winds up and strikes. Attackers take turns at a player.
#pragma once

#include "core/agent/percept.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Melee {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .strikes = true};

  struct Memory {
    Track victim = kNoTrack;
    Tick turn_since = kNever;  // kNever while it waits
    Tick next_turn = 0;
    Tick next_route = 0;
    bool has_swung = false;  // In this turn
    Tick at_hand_tick = kLongAgo;
    ENFILADE_FIELDS(Memory, (1, victim), (2, turn_since), (3, next_turn), (4, next_route),
                    (5, has_swung), (6, at_hand_tick));
  };

  explicit Melee(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  bool IsAtHand(const Soldier& soldier) const;
  bool HasTurn(const Soldier& soldier, Memory& memory) const;

  float range_meters_;
  int most_attackers_;
  float waiting_meters_;
};

}  // namespace enfilade
