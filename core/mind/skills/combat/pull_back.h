// pull_back: carries out an order to retreat, when no squad is doing it by bounds.
#pragma once

#include "core/base/fields.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class PullBack {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    uint32_t order_number = 0;  // Of the order that it has set out on.
    float facing_degrees = 0;   // Back the way it came.

    ENFILADE_FIELDS(Memory, (1, order_number), (2, facing_degrees));
  };

  explicit PullBack(const SkillSettings& settings)
      : fires_(settings.Flag("fire")), hold_meters_(settings.Number("hold_radius")) {}
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

  float hold_meters() const { return hold_meters_; }

 private:
  bool fires_;
  float hold_meters_;
};

}  // namespace enfilade
