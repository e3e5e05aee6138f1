// cap: plays a cinematic action pack with the senses on, and breaks off at a stimulus.
#pragma once

#include "core/mind/skills/skill.h"
#include "core/mind/skills/task.h"

namespace enfilade {

class Cap {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kReflex};

  struct Memory {
    PackProgress pack_progress;
    bool playing = false;
    Tick failed_tick = kLongAgo;  // When it last found no way to the place
    ENFILADE_FIELDS(Memory, (1, pack_progress), (2, playing), (3, failed_tick));
  };

  explicit Cap(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& soldier, Memory& memory) const;

 private:
  float resume_seconds_;
};

}  // namespace enfilade
