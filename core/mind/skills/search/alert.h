// alert: turns to a disturbance, goes to look, and calms down.
#pragma once

#include "core/mind/beliefs/beliefs.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Alert {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kSearch, .hold_seconds = 1};

  enum class Stage : uint8_t { kCalm, kStaring, kApproaching, kLookingAround };

  struct Memory {
    Stage stage = Stage::kCalm;
    Tick stage_ends = 0;
    Tick noticed_tick = kLongAgo;
    Vec3 place{0};
    ENFILADE_FIELDS(Memory, (1, stage), (2, stage_ends), (3, noticed_tick), (4, place));
  };

  explicit Alert(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory.stage = Stage::kCalm; }

 private:
  const Contact* NewDisturbance(const Soldier& soldier, const Memory& memory) const;

  float stare_seconds_;
  float look_seconds_;
  float sound_meters_;
};

}  // namespace enfilade
