// patrol: walks a path, and takes it up again after an interruption.
#pragma once

#include "core/mind/skills/skill.h"

namespace enfilade {

class Patrol {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kAmbient};

  struct Memory {
    int stop = 0;
    bool returning = false;
    bool finished = false;
    Tick wait_until = kNever;  // kNever while it walks.
    ENFILADE_FIELDS(Memory, (1, stop), (2, returning), (3, finished), (4, wait_until));
  };

  explicit Patrol(const SkillSettings& settings) : run_(settings.Flag("run")) {}

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& /*memory*/) const {}

 private:
  void WalkToStop(Soldier& soldier, Memory& memory) const;

  bool run_;
};

}  // namespace enfilade
