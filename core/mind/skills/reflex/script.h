// script: does what it is told, with the brain off.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Scripted {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kScript};

  struct Memory {
    static constexpr auto Fields() { return std::tuple(); }
  };

  explicit Scripted(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  float arrive_meters_;
};

}  // namespace enfilade
