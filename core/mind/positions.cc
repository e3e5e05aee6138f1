#include "core/mind/positions.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

constexpr int kDirections = 12;

// The distance is allowed to drift this far before it is worth a move.
constexpr float kRangeSlackMeters = 1;

float NearestEnemyMeters(const Soldier& soldier, Vec3 position) {
  float nearest = kInfinity;
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    if (contact.visible) nearest = std::min(nearest, Distance(contact.position, position));
  }
  return nearest;
}

// Friends count where they are going, so that two do not pick the same place.
float NearestFriendMeters(const Soldier& soldier, Vec3 position, float search_meters) {
  float nearest = kInfinity;
  soldier.board.ForEachNear(position, search_meters, [&](const Teammate& teammate) {
    if (teammate.slot == soldier.self.slot) return;
    nearest = std::min(nearest, Distance(teammate.notice.destination.position, position));
  });
  return nearest;
}

// How many meters the position is out of the range that the soldier likes.
float RangeError(const Soldier& soldier, const Contact& target, Vec3 position) {
  const BehaviorRules& behavior = soldier.archetype.behavior;
  const float too_far = Distance(position, target.position) - behavior.target_attract_meters;
  const float too_near = behavior.enemy_repel_meters - NearestEnemyMeters(soldier, position);
  return std::max(too_far, 0.0F) + std::max(too_near, 0.0F);
}

bool HasLineOfFire(const Soldier& soldier, const Contact& target, Vec3 position) {
  const Vec3 eye = position + (soldier.self.eye - soldier.position());
  return !soldier.bvh().Occluded(eye, target.aim_point()) &&
         !FriendInLane(soldier.board, soldier.self.slot, eye, target.aim_point());
}

float ScorePlace(const Soldier& soldier, const Contact& target, Vec3 position, float reach_meters) {
  const BehaviorRules& behavior = soldier.archetype.behavior;
  const float gain =
      RangeError(soldier, target, soldier.position()) - RangeError(soldier, target, position);
  const float spacing =
      NearestFriendMeters(soldier, position, behavior.friend_repel_meters + reach_meters);

  PositionRecord record{position};
  Tally tally(soldier.why != nullptr ? &record.terms : nullptr);
  tally.Add("range", behavior.range_weight * Clamp01(0.5F + gain / (2 * reach_meters)));
  tally.Add("nearness", behavior.nearness_weight *
                            Clamp01(1 - Distance(position, soldier.position()) / reach_meters));
  const bool spaced = spacing >= behavior.friend_repel_meters;
  tally.Add("spacing",
            behavior.spacing_weight * (spaced ? 1 : spacing / behavior.friend_repel_meters));
  if (HasLineOfFire(soldier, target, position)) {
    tally.Add("line_of_fire", behavior.target_visibility_weight);
  }
  record.score = tally.total();
  if (soldier.why != nullptr) soldier.why->positions.push_back(std::move(record));
  return tally.total();
}

}  // namespace

bool IsBadlyPlaced(const Soldier& soldier, const Contact& target) {
  const float repel_meters = soldier.archetype.behavior.friend_repel_meters;
  return RangeError(soldier, target, soldier.position()) > kRangeSlackMeters ||
         NearestFriendMeters(soldier, soldier.position(), repel_meters) < repel_meters / 2;
}

std::optional<NavPoint> BetterPlace(const Soldier& soldier, const Contact& target,
                                    float reach_meters) {
  if (soldier.why != nullptr) soldier.why->positions.clear();
  float best_score = ScorePlace(soldier, target, soldier.position(), reach_meters) +
                     soldier.archetype.behavior.switch_margin;
  std::optional<NavPoint> best;
  Random dice = soldier.Dice("place");
  const float first_facing = dice.Between(0, 360);
  for (int i = 0; i < kDirections; ++i) {
    const Vec2 direction =
        FacingDirection(first_facing + 360.0F * static_cast<float>(i) / kDirections);
    const Vec2 step = direction * (reach_meters * dice.Between(0.3F, 1));
    const NavPoint place =
        soldier.navmesh().Walk(soldier.here(), step, soldier.faction.overlay).end;
    const float score = ScorePlace(soldier, target, place.position, reach_meters);
    if (score <= best_score) continue;
    best_score = score;
    best = place;
  }
  if (soldier.why != nullptr) {
    for (PositionRecord& record : soldier.why->positions) {
      record.chosen = record.position == best.value_or(soldier.here()).position;
    }
  }
  return best;
}

}  // namespace enfilade
