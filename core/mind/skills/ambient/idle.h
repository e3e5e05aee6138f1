// idle: stands at its post and looks about.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Idle {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kAmbient};

  struct Memory {
    float glance_degrees = 0;
    Tick next_glance = 0;
    ENFILADE_FIELDS(Memory, (1, glance_degrees), (2, next_glance));
  };

  explicit Idle(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  Range<float> look_seconds_;
  float look_degrees_;
  bool preoccupied_;
};

}  // namespace enfilade
