// Scores places to fight from, by the soldier's combat behaviour. Each term is a value from 0 to 1
// times its weight.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/level/tactical/cover_map.h"
#include "core/mind/beliefs/beliefs.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/soldier/explanation.h"

namespace enfilade {

// How the fight stands.
struct FightMood {
  bool attracted = true;  // Whether nearness to the target counts. False while it is closing.
  bool pressing = false;  // The fight has gone on for long with no effect.
  bool charged = false;   // The target is closing, so it keeps twice as far from enemies.
};

struct Appraisal {
  float score = 0;
  std::string_view rejection;  // Empty if the place is acceptable.
  bool has_shot = false;
};

class PositionScorer {
 public:
  PositionScorer(const Soldier& soldier, const Contact& target, const Danger& danger,
                 FightMood mood);

  // Why it is no place to fight from, whatever its score; or empty.
  std::string_view FaultOf(const PositionCandidate& candidate) const;

  // Takes the way to each to be straight, and fills in its length, its danger and the estimate.
  void EstimateStraightWays(std::span<PositionCandidate> candidates, float risk_here) const;

  // A cheap score from the exposure table, which ignores friends. It is seldom too low.
  Appraisal Estimate(const PositionCandidate& candidate, std::vector<Term>* terms) const;

  // Whether a friend is there, or on the way there.
  bool IsClaimed(const PositionCandidate& candidate) const;

  // Whether the designer marked a firing point within a step of `position`.
  bool IsFiringPoint(Vec3 position) const;

  // The full score, which casts rays and takes friends into account.
  Appraisal Confirm(const PositionCandidate& candidate, std::vector<Term>* terms) const;

 private:
  // Places are scored four at a time. A single one fills all four lanes.
  struct Places;
  class Tallies;

  Places Load(std::span<const PositionCandidate> candidates) const;
  Float4 Estimate(const Places& places, Int4 has_shot, std::vector<Term>* terms) const;
  Int4 TableGivesShot(const Places& places) const;
  void AddOwnTerms(const Places& places, Tallies& tallies) const;
  void AddRareTerms(const Places& places, Tallies& tallies) const;
  void AddFightTerms(const Places& places, Int4 has_shot, Tallies& tallies) const;
  Float4 Crossfire(const Places& places) const;
  float Caution() const;
  float WantedRange() const;
  bool HidesFromTarget(const Cover& cover) const;

  const Soldier& soldier_;
  const BehaviorRules& behavior_;
  const Contact& target_;
  const Danger& danger_;
  const FightMood mood_;
  const float reach_meters_;
  const float weapon_meters_;
  const float too_near_meters_;  // For a shot that bursts.
  const float excess_here_meters_;
};

}  // namespace enfilade
