// advance: goes to the goal of its order, and then searches ever farther around it.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Advance {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kAmbient};

  struct Memory {
    uint32_t order_number = 0;
    Tick searching_since = kNever;
    Tick next_choice = 0;
    bool following = false;
    Vec3 leaders_goal{0};
    bool past_waypoint = false;
    ENFILADE_FIELDS(Memory, (1, order_number), (2, searching_since), (3, next_choice),
                    (4, following), (5, leaders_goal), (6, past_waypoint));
  };

  explicit Advance(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  void Approach(Soldier& soldier, Memory& memory) const;
  void Search(Soldier& soldier, Memory& memory) const;

  bool watchful_;
  float search_meters_;
  float search_meters_per_second_;
  float support_meters_;
  float approach_spread_;
  float halt_seconds_;
};

}  // namespace enfilade
