// turtle: a drone that has a target holds still, until it is its turn to think.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Turtle {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat};

  struct Memory {
    static constexpr auto Fields() { return std::tuple(); }
  };

  explicit Turtle(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  bool crouches_;
};

}  // namespace enfilade
