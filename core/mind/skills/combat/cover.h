// cover: moves into cover, hides, shows itself to fire, fires blind when pinned, and reloads out of
// sight.
#pragma once

#include "core/level/tactical/cover_map.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class TakeCover {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kCombat, .takes_cover = true};

  enum class Stage : uint8_t { kMovingIn, kHiding, kFiring };

  struct Memory {
    CoverId cover = kNoCover;
    Stage stage = Stage::kMovingIn;
    Tick stage_began = 0;
    Tick stage_ends = 0;
    Tick had_target_tick = kLongAgo;
    ENFILADE_FIELDS(Memory, (1, cover), (2, stage), (3, stage_began), (4, stage_ends),
                    (5, had_target_tick));
  };

  explicit TakeCover(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& soldier, Memory& memory) const;
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  void Hide(Soldier& soldier, const Cover& cover, Memory& memory) const;
  void Fire(Soldier& soldier, const Cover& cover, Memory& memory) const;
  bool IsPressed(const Soldier& soldier) const;
  void FireBlind(Soldier& soldier, const Cover& cover) const;

  Range<float> hide_seconds_;
  Range<float> fire_seconds_;
  float wait_seconds_;
  float stand_and_fight_meters_;
  float blind_fire_seconds_;
};

}  // namespace enfilade
