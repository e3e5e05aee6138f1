// defend: a drone attacks, but stays in its zone.
#pragma once

#include "core/mind/positions/node_hopping.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class DroneDefend {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    bool running = false;
    Tick next_hop = 0;
    ENFILADE_FIELDS(Memory, (1, running), (2, next_hop));
  };

  explicit DroneDefend(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  HopSettings hops_;
};

}  // namespace enfilade
