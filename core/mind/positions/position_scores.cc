#include "core/mind/positions/position_scores.h"

#include <algorithm>

#include "core/base/trig.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A route whose danger costs this many seconds scores 0 for safety.
constexpr float kWorstDangerSeconds = 10;

// Cover must face the target at least this squarely.
constexpr float kLeastCoverCosine = 0.3F;

float NearestMeters(std::span<const Vec3> points, Vec3 position) {
  float least = kInfinity;
  for (const Vec3 point : points) least = std::min(least, DistanceSquared(point, position));
  return std::sqrt(least);
}

// Rises from 0 to 1 at `wanted_meters`, and stays at 1 beyond it.
float ShareKept(float meters, float wanted_meters) {
  return meters >= wanted_meters ? 1 : meters / wanted_meters;
}

}  // namespace

PositionScorer::PositionScorer(const Soldier& soldier, const Contact& target, const Danger& danger,
                               FightMood mood)
    : soldier_(soldier),
      behavior_(soldier.behavior),
      target_(target),
      danger_(danger),
      mood_(mood),
      reach_meters_(std::max({behavior_.cover_move_meters, behavior_.open_move_meters, 1.0F})),
      weapon_meters_(soldier.armed() ? soldier.weapon().range_meters : 0),
      excess_here_meters_(ExcessRange(soldier.position())) {
  Workspace& workspace = soldier.workspace;
  workspace.claims.clear();
  const float matters_meters =
      reach_meters_ + std::max(behavior_.friend_repel_meters, kClaimMeters);
  // A friend who is out of reach may be on the way to a place that is in reach.
  soldier.blackboard.ForEachNear(
      soldier.position(), 2 * reach_meters_, [&](const Teammate& teammate) {
        const Vec3 claim = teammate.announcement.destination.position;
        if (teammate.slot != soldier.self.slot &&
            DistanceSquared(claim, soldier.position()) < Square(matters_meters))
          workspace.claims.push_back(claim);
      });
  workspace.fire_bearings.clear();
  soldier.blackboard.ForEachTargeting(target.track, [&](const Teammate& teammate) {
    if (teammate.slot == soldier.self.slot || !teammate.announcement.sees_target) return;
    workspace.fire_bearings.push_back(Normalized(Flat(teammate.at.position - target.position)));
  });
  workspace.losses.clear();
  soldier.blackboard.ForEachLossNear(soldier.position(),
                                     reach_meters_ + behavior_.dead_friend_meters,
                                     [&](Vec3 position) { workspace.losses.push_back(position); });
}

float PositionScorer::Caution() const {
  return mood_.pressing && excess_here_meters_ > 0 && behavior_.range_weight > 0
             ? behavior_.pressing_caution_factor
             : 1;
}

bool PositionScorer::IsInRange(Vec3 position) const {
  return Distance(position, target_.position) < weapon_meters_ - 1;
}

float PositionScorer::ExcessRange(Vec3 position) const {
  const float wanted_meters = std::min(behavior_.target_attract_meters, 0.8F * weapon_meters_);
  return std::max(Distance(position, target_.position) - wanted_meters, 0.0F);
}

void PositionScorer::AddOwnTerms(const PositionCandidate& candidate, Tally& tally) const {
  const Vec3 position = candidate.at.position;
  // 0.5 means as good as here. A relative score draws the soldier on from any distance.
  const float gain = excess_here_meters_ - ExcessRange(position);
  const float range =
      Clamp01(0.5F + (mood_.attracted ? gain : std::min(gain, 0.0F) / 4) / (2 * reach_meters_));
  tally.Add("range", behavior_.range_weight * range *
                         (mood_.pressing ? behavior_.pressing_range_factor : 1));
  tally.Add("enemy_distance",
            behavior_.enemy_distance_weight *
                ShareKept(danger_.NearestThreatMeters(position), behavior_.enemy_repel_meters));
  tally.Add("nearness",
            behavior_.nearness_weight * Clamp01(1 - candidate.travel_meters / reach_meters_));
  tally.Add("turning_back", candidate.held ? 0
                                           : -behavior_.turning_back_weight *
                                                 soldier_.TurningBack(candidate.at.position));
  const float safety = Clamp01(1 - candidate.danger_seconds / kWorstDangerSeconds);
  tally.Add("route_safety", behavior_.route_safety_weight * safety * Caution());
  tally.Add("other_threats", behavior_.other_threats_weight * ShareHiddenFromOthers(candidate));
  AddFlankTerms(position, tally);
  if (const ProjectileBeliefs& grenades = soldier_.mind.projectiles; !grenades.known.empty()) {
    tally.Add("grenades",
              behavior_.grenade_weight * NearnessToBursts(grenades, position, soldier_.now()));
  }

  const TacticalPoint& point = soldier_.terrain()[candidate.point];
  tally.Add("exposure", behavior_.exposure_weight * static_cast<float>(point.exposure) / 255);
  tally.Add("overlook", behavior_.overlook_weight * static_cast<float>(point.overlook) / 255);
  tally.Add("choke", behavior_.choke_weight * static_cast<float>(point.choke) / 255);
}

void PositionScorer::AddFlankTerms(Vec3 position, Tally& tally) const {
  if (behavior_.flank_front == 0 && behavior_.flank_side == 0 && behavior_.flank_rear == 0) return;
  const Vec2 from_target = Flat(position - target_.position);
  const Vec2 heading = target_.appearance.heading;
  // From 0, in front, to 1, behind. Each term has a slope everywhere, to lead the soldier round.
  const float round =
      std::abs(Atan2Degrees(Cross(heading, from_target), Dot(heading, from_target))) / 180;
  tally.Add("flank_front", behavior_.flank_front * (1 - round));
  tally.Add("flank_side", behavior_.flank_side * (1 - std::abs(2 * round - 1)));
  tally.Add("flank_rear", behavior_.flank_rear * round);
}

float PositionScorer::ShareHiddenFromOthers(const PositionCandidate& candidate) const {
  const auto& threats = danger_.threats();
  if (threats.size() < 2) return 1;
  const SectorRanges& row = soldier_.terrain().StandingExposure(candidate.point);
  const Vec3 position = candidate.at.position;
  float hidden = 0;
  for (size_t i = 1; i < threats.size(); ++i) {
    const bool behind_cover = candidate.cover != kNoCover &&
                              Dot(soldier_.covers()[candidate.cover].facing,
                                  Normalized(Flat(threats[i] - position))) > kLeastCoverCosine;
    if (behind_cover || !TableShows(row, position, threats[i])) ++hidden;
  }
  return hidden / static_cast<float>(threats.size() - 1);
}

// From 0, on a friend's bearing, to 1, at right angles or more to all of them.
float PositionScorer::Crossfire(Vec3 position) const {
  const std::vector<Vec2>& bearings = soldier_.workspace.fire_bearings;
  if (bearings.empty()) return 0;
  const Vec2 own = Normalized(Flat(position - target_.position));
  float cosine = 0;
  for (const Vec2 bearing : bearings) cosine = std::max(cosine, Dot(own, bearing));
  return std::sqrt(std::max(1 - Square(cosine), 0.0F));
}

void PositionScorer::AddFightTerms(const PositionCandidate& candidate, bool has_shot,
                                   Tally& tally) const {
  if (has_shot) {
    tally.Add("line_of_fire", behavior_.target_visibility_weight);
    if (IsFiringPoint(candidate.at.position))
      tally.Add("firing_point", behavior_.firing_point_weight);
    tally.Add("crossfire", behavior_.crossfire_weight * Crossfire(candidate.at.position));
  }
  if (candidate.cover == kNoCover) return;
  tally.Add("cover", behavior_.cover_weight * Caution());
  if (candidate.held) tally.Add("cover_sticky", behavior_.cover_sticky_factor * Caution());
  tally.Add("pinned", behavior_.pinned_weight * soldier_.self.suppression);
  // Over a low wall it fires without leaving its cover.
  const bool low = soldier_.covers()[candidate.cover].kind == CoverKind::kLow;
  if (low && has_shot) tally.Add("partial_cover", behavior_.partial_cover_weight * Caution());
}

Appraisal PositionScorer::Estimate(const PositionCandidate& candidate,
                                   std::vector<Term>* terms) const {
  const Vec3 position = candidate.at.position;
  if (!soldier_.MayStandAt(position)) return {.rejection = "outside its zone"};
  PointId firing_point = candidate.point;
  if (candidate.cover != kNoCover) {
    const CoverSpot& cover = soldier_.covers()[candidate.cover];
    const Vec3 to_target = target_.position - position;
    if (Dot(cover.facing, Normalized(Flat(to_target))) < kLeastCoverCosine)
      return {.rejection = "the cover faces away"};
    // Cover that it already holds is still better than none when the target comes near.
    if (!candidate.held && Length(to_target) < behavior_.cover_exclude_meters)
      return {.rejection = "too near the target"};
    if (soldier_.zone && !soldier_.zone->Contains(cover.fire.position))
      return {.rejection = "outside its zone"};
    firing_point = cover.fire_point;
  }
  const bool has_shot =
      IsInRange(position) &&
      TableShows(soldier_.terrain().StandingExposure(firing_point), position, target_.position);

  Tally tally(terms);
  AddOwnTerms(candidate, tally);
  AddFightTerms(candidate, has_shot, tally);
  tally.Add("friends_unchecked", std::max(behavior_.spacing_weight, 0.0F) +
                                     std::max(behavior_.lane_weight, 0.0F) +
                                     std::max(behavior_.dead_friend_weight, 0.0F));
  return {.score = tally.total(), .has_shot = has_shot};
}

bool PositionScorer::IsFiringPoint(Vec3 position) const {
  constexpr float kStepMeters = 0.9F;
  return std::ranges::any_of(soldier_.context.ai.markup.firing_points, [&](const NavPoint& hint) {
    return DistanceSquared(hint.position, position) < Square(kStepMeters);
  });
}

bool PositionScorer::IsClaimed(const PositionCandidate& candidate) const {
  return NearestMeters(soldier_.workspace.claims, candidate.at.position) < kClaimMeters;
}

bool PositionScorer::HidesFromTarget(const Cover& cover) const {
  const BodyRules& body = soldier_.archetype.body;
  const float height =
      cover.kind == CoverKind::kLow ? body.crouch_height_meters : body.height_meters;
  const Vec3 eye = Raised(target_.position, kBakedEyeMeters);
  return !soldier_.IsClear(eye, Raised(cover.hide.position, height * kHeadShare)) &&
         !soldier_.IsClear(eye, Raised(cover.hide.position, height * kChestShare));
}

Appraisal PositionScorer::Confirm(const PositionCandidate& candidate,
                                  std::vector<Term>* terms) const {
  const Vec3 position = candidate.at.position;
  const bool is_cover = candidate.cover != kNoCover;
  if (is_cover && !HidesFromTarget(soldier_.covers()[candidate.cover]))
    return {.rejection = "the target can see into it"};

  const Vec3 firing_place = is_cover ? soldier_.covers()[candidate.cover].fire.position : position;
  const Vec3 muzzle = Raised(firing_place, soldier_.archetype.body.height_meters * kEyeShare);
  const bool in_sight = soldier_.IsClear(muzzle, target_.head());
  if (is_cover && !in_sight) return {.rejection = "the cover gives no shot"};
  const bool has_shot =
      in_sight && IsInRange(position) &&
      !FriendInLane(soldier_, muzzle, target_.aim_point(), LaneWidth::kWithMisses);

  const Workspace& workspace = soldier_.workspace;
  Tally tally(terms);
  AddOwnTerms(candidate, tally);
  AddFightTerms(candidate, has_shot, tally);
  tally.Add("spacing",
            behavior_.spacing_weight * ShareKept(NearestMeters(workspace.claims, position),
                                                 behavior_.friend_repel_meters));
  tally.Add("dead_friends",
            behavior_.dead_friend_weight *
                ShareKept(NearestMeters(workspace.losses, position), behavior_.dead_friend_meters));
  if (!danger_.IsInLane(firing_place)) tally.Add("out_of_lanes", behavior_.lane_weight);
  return {.score = tally.total(), .has_shot = has_shot};
}

}  // namespace enfilade
