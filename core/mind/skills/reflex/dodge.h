// dodge: rolls out of a line of aim that it can see.
#pragma once

#include "core/base/fields.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Dodge {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kReflex};

  struct Memory {
    Tick began = kLongAgo;
    Vec2 direction{0};

    ENFILADE_FIELDS(Memory, (1, began), (2, direction));
  };

  explicit Dodge(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  const Contact* Aimer(const Soldier& soldier) const;

  float range_meters_;
  float chance_;
  float rest_seconds_;
  bool while_firing_;
};

}  // namespace enfilade
