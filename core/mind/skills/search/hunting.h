// hunting: searches where a lost target may be by now, and at last gives it up.
#pragma once

#include "core/agent/percept.h"
#include "core/mind/positions/prediction.h"
#include "core/mind/skills/skill.h"

namespace enfilade {

class Hunting {
 public:
  static constexpr SkillTraits kTraits{.band = Band::kSearch, .hold_seconds = 0.5F};

  struct Memory {
    Track quarry = kNoTrack;
    Tick give_up_tick = kNever;  // kNever until it has reached the last known position.
    Tick next_choice = 0;
    Vec3 lead{0};  // The believed position that the hunt began from.
    Prediction prediction;
    PointId goal = kNoPoint;
    Tick stock_taken_tick = 0;
    Tick hidden_tick = kLongAgo;  // When the quarry was last out of sight.
    ENFILADE_FIELDS(Memory, (1, quarry), (2, give_up_tick), (3, next_choice), (4, lead),
                    (5, prediction), (6, goal), (7, stock_taken_tick), (8, hidden_tick));
  };

  explicit Hunting(const SkillSettings& settings);

  Bid Wants(const Soldier& soldier, const Memory& memory) const;
  void Enter(Soldier& /*soldier*/, Memory& /*memory*/) const {}
  void Update(Soldier& soldier, Memory& memory) const;
  void Exit(Soldier& /*soldier*/, Memory& memory) const { memory = {}; }

 private:
  bool TakesStock(Soldier& soldier, Memory& memory) const;
  void TakeUpLead(Soldier& soldier, Memory& memory) const;
  void FollowPrediction(Soldier& soldier, Memory& memory) const;
  void SearchAround(Soldier& soldier, Memory& memory) const;

  float search_seconds_;
  float search_meters_;
  bool wary_;
  bool predicts_;
  float least_speed_;
};

}  // namespace enfilade
