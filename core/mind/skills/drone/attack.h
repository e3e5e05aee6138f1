// attack: a drone goes for its target from node to node.
#pragma once

#include "core/mind/positions/node_hopping.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class DroneAttack {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    bool running = false;
    Tick next_hop = 0;
    Tick give_up_tick = kNever;
    ENFILADE_FIELDS(Memory, (1, running), (2, next_hop), (3, give_up_tick));
  };

  explicit DroneAttack(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  HopSettings hops_;
  float search_seconds_;
};

}  // namespace enfilade
