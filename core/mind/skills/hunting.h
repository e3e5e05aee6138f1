// hunting: goes to where the target was last seen, searches around there, and then gives it up.
#pragma once

#include "core/agent/percept.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Hunting {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kSearch, .hold_seconds = 0.5F};

  struct Memory {
    Track quarry = kNoTrack;
    Tick give_up_tick = kNever;  // kNever until it has reached the last known position.
    Tick next_choice = 0;
    ENFILADE_FIELDS(Memory, (1, quarry), (2, give_up_tick), (3, next_choice));
  };

  explicit Hunting(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  void SearchAround(Soldier& soldier, Memory& memory) const;

  float search_seconds_;
  float search_meters_;
  bool wary_;
};

}  // namespace enfilade
