// startle: a short flinch at a sudden first contact.
#pragma once

#include "core/base/fields.h"
#include "core/base/ticks.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Startle {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kReflex};

  struct Memory {
    Tick ends = kLongAgo;

    ENFILADE_FIELDS(Memory, (1, ends));
  };

  explicit Startle(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  float range_meters_;
  float flinch_seconds_;
};

}  // namespace enfilade
