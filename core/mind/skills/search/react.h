// react: hides from a shooter that it cannot see, and edges out to find him. If it did not hear
// the shot, it panics.
#pragma once

#include "core/base/fields.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class React {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kSearch};

  enum class Stage : uint8_t { kCalm, kPanicking, kTurning, kRunning, kHiding, kLooking, kClosing };

  struct Memory {
    Stage stage = Stage::kCalm;
    Tick stage_ends = 0;
    Tick noticed_tick = kLongAgo;  // Of the last bullet that it has dealt with.
    Vec3 guess{0};
    Place place;
    int looks = 0;

    ENFILADE_FIELDS(Memory, (1, stage), (2, stage_ends), (3, noticed_tick), (4, guess), (5, place),
                    (6, looks));
  };

  explicit React(const SkillSettings& settings);
  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory.stage = Stage::kCalm; }

 private:
  void NoticeBullets(Soldier& soldier, Memory& memory) const;
  void Panic(Soldier& soldier, Memory& memory) const;
  void RunForCover(Soldier& soldier, Memory& memory) const;
  void GoToGround(const Soldier& soldier, Memory& memory) const;
  void Hide(Soldier& soldier, Memory& memory) const;
  void EdgeOut(Soldier& soldier, Memory& memory) const;
  void LeaveCover(Soldier& soldier, Memory& memory) const;

  float hide_meters_;
  Range<float> hide_seconds_;
  Range<float> look_seconds_;
  int looks_;
  bool investigates_;
  float panic_seconds_;
};

}  // namespace enfilade
