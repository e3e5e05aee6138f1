// errand: carries out a watchful task whenever there is no fight.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Errand {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kAmbient};

  struct Memory {
    static constexpr auto Fields() { return std::tuple(); }
  };

  explicit Errand(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  float arrive_meters_;
};

}  // namespace enfilade
