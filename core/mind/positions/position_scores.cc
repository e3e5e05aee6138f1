#include "core/mind/positions/position_scores.h"

#include <algorithm>
#include <array>

#include "core/base/trig.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/launching.h"
#include "core/mind/navigation/zones.h"
#include "core/mind/positions/openings.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// A poor shot bursts short, so it keeps this many times the safe distance from its target.
constexpr float kNearShotMargin = 1.5F;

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

Float4 Saturated(Float4 lanes) { return Min(Max(lanes, Splat(0)), Splat(1)); }

Float4 Where(Int4 holds, float value) { return holds ? Splat(value) : Splat(0); }

}  // namespace

struct PositionScorer::Places {
  Vec3x4 position;
  Float4 travel_meters;
  Float4 danger_seconds;
  Int4 held;
  Int4 is_cover;
  Int4 is_low_cover;
  ExposureRows firing_rows;

  // The tactical point's own, from 0 to 255.
  Int4 exposure;
  Int4 overlook;
  Int4 choke;

  Float4 target_meters;
  Float4 nearest_threat_meters;
  Float4 nearest_onlooker_meters;  // Of the threats who can see the place. Infinite if none can.
  Float4 share_hidden;             // From the threats other than the target.
};

// Adds up four scores, and keeps the terms of the first if it has somewhere to put them.
class PositionScorer::Tallies {
 public:
  explicit Tallies(std::vector<Term>* terms) : terms_(terms) {}

  void Add(std::string_view name, Float4 values) {
    totals_ += values;
    if (terms_ != nullptr) [[unlikely]]
      Tally(terms_).Add(name, values[0]);
  }
  Float4 totals() const { return totals_; }

 private:
  std::vector<Term>* terms_;
  Float4 totals_{};
};

PositionScorer::PositionScorer(const Soldier& soldier, const Contact& target, const Danger& danger,
                               FightMood mood)
    : soldier_(soldier),
      behavior_(soldier.behavior),
      target_(target),
      danger_(danger),
      mood_(mood),
      reach_meters_(std::max({behavior_.cover_move_meters, behavior_.open_move_meters, 1.0F})),
      weapon_meters_(soldier.armed() ? soldier.weapon().range_meters : 0),
      too_near_meters_(soldier.armed() ? SafeBurstMeters(soldier, soldier.magazine()) : 0),
      excess_here_meters_(
          std::max(Distance(soldier.position(), target.position) - WantedRange(), 0.0F)) {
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

float PositionScorer::WantedRange() const {
  return std::min(std::max(behavior_.target_attract_meters, 2 * too_near_meters_),
                  0.8F * weapon_meters_);
}

PositionScorer::Places PositionScorer::Load(std::span<const PositionCandidate> candidates) const {
  const Terrain& terrain = soldier_.terrain();
  // Fewer than four are made up by repeating the last.
  const auto at = [&](size_t lane) { return &candidates[std::min(lane, candidates.size() - 1)]; };
  const std::array four = {at(0), at(1), at(2), at(3)};
  const auto floats = [&](auto of) {
    return Float4{of(*four[0]), of(*four[1]), of(*four[2]), of(*four[3])};
  };
  const auto ints = [&](auto of) {
    return Int4{of(*four[0]), of(*four[1]), of(*four[2]), of(*four[3])};
  };
  Places places{.position = Vec3x4::Of(four[0]->at.position, four[1]->at.position,
                                       four[2]->at.position, four[3]->at.position),
                .travel_meters = floats([](const auto& one) { return one.travel_meters; }),
                .danger_seconds = floats([](const auto& one) { return one.danger_seconds; }),
                .held = ints([](const auto& one) { return one.held ? -1 : 0; }),
                .is_cover = ints([](const auto& one) { return one.cover != kNoCover ? -1 : 0; }),
                .exposure = ints([&](const auto& one) { return terrain[one.point].exposure; }),
                .overlook = ints([&](const auto& one) { return terrain[one.point].overlook; }),
                .choke = ints([&](const auto& one) { return terrain[one.point].choke; })};
  ExposureRows rows;
  for (int lane = 0; lane < 4; ++lane)
    places.firing_rows[lane] = rows[lane] = &terrain.StandingExposure(four[lane]->point);
  Vec3x4 facing;
  const bool has_cover = AnyOf(places.is_cover);
  for (int lane = 0; lane < 4 && has_cover; ++lane) {
    if (four[lane]->cover == kNoCover) continue;
    const CoverSpot& cover = soldier_.covers()[four[lane]->cover];
    places.firing_rows[lane] = &terrain.StandingExposure(cover.fire_point);
    places.is_low_cover[lane] = cover.kind == CoverKind::kLow ? -1 : 0;
    facing.Set(lane, Lift(cover.facing));
  }

  const auto& threats = danger_.threats();
  Float4 nearest = Splat(kInfinity);
  Float4 nearest_onlooker = Splat(kInfinity);
  Float4 hidden{};
  for (size_t i = 0; i < threats.size(); ++i) {
    const Vec3x4 offsets = threats[i] - places.position;
    const Float4 squared = offsets.LengthsSquared();
    const Int4 seen = TablesShow(rows, offsets);
    const Float4 ahead = facing.x * offsets.x + facing.z * offsets.z;
    const Int4 behind_cover =
        ahead * Abs(ahead) > Square(kLeastCoverCosine) * offsets.FlatLengthsSquared();
    nearest = Min(nearest, squared);
    nearest_onlooker = seen ? Min(nearest_onlooker, squared) : nearest_onlooker;
    if (i > 0) hidden += Where(behind_cover | ~seen, 1);
  }
  places.target_meters = Sqrt((places.position - target_.position).LengthsSquared());
  places.nearest_threat_meters = Sqrt(nearest);
  places.nearest_onlooker_meters = Sqrt(nearest_onlooker);
  places.share_hidden =
      threats.size() < 2 ? Splat(1) : hidden / static_cast<float>(threats.size() - 1);
  return places;
}

void PositionScorer::AddOwnTerms(const Places& places, Tallies& tallies) const {
  // 0.5 means as good as here. A relative score draws the soldier on from any distance.
  const Float4 gain = excess_here_meters_ - Max(places.target_meters - WantedRange(), Splat(0));
  const Float4 range =
      Saturated(0.5F + (mood_.attracted ? gain : Min(gain, Splat(0)) / 4) / (2 * reach_meters_));
  tallies.Add("range", behavior_.range_weight * range *
                           (mood_.pressing ? behavior_.pressing_range_factor : 1));
  const float repel_meters = behavior_.enemy_repel_meters * (mood_.charged ? 2 : 1);
  const Float4 kept = places.nearest_threat_meters >= repel_meters
                          ? Splat(1)
                          : places.nearest_threat_meters / repel_meters;
  tallies.Add("enemy_distance", behavior_.enemy_distance_weight * kept);
  tallies.Add("nearness",
              behavior_.nearness_weight * Saturated(1 - places.travel_meters / reach_meters_));

  // As Soldier::TurningBack.
  const Vec3x4 way = places.position - soldier_.position();
  const Float4 way_meters = Sqrt(way.FlatLengthsSquared());
  const Vec2 back = -soldier_.self.velocity * soldier_.RunSeconds(1);
  const Float4 turning_back =
      Saturated((way.x * back.x + way.z * back.y) / Max(way_meters, Splat(1)));
  tallies.Add(
      "turning_back",
      Where(~places.held & (way_meters >= 2), -behavior_.turning_back_weight) * turning_back);

  const Float4 safety = Saturated(1 - places.danger_seconds * (1 / kWorstDangerSeconds));
  tallies.Add("route_safety", behavior_.route_safety_weight * Caution() * safety);
  tallies.Add("other_threats", behavior_.other_threats_weight * places.share_hidden);
  AddRareTerms(places, tallies);

  const auto share = [](Int4 bytes) {
    return __builtin_convertvector(bytes, Float4) * (1.0F / 255);
  };
  tallies.Add("exposure", behavior_.exposure_weight * share(places.exposure));
  tallies.Add("overlook", behavior_.overlook_weight * share(places.overlook));
  tallies.Add("choke", behavior_.choke_weight * share(places.choke));
}

// Most choices have no use for these, so they are worked out a place at a time.
void PositionScorer::AddRareTerms(const Places& places, Tallies& tallies) const {
  if (behavior_.flank_front != 0 || behavior_.flank_side != 0 || behavior_.flank_rear != 0) {
    // From 0, in front, to 1, behind. Each term has a slope everywhere, to lead the soldier round.
    const Float4 round = places.position.Map([&](Vec3 position) {
      const Vec2 from_target = Flat(position - target_.position);
      const Vec2 heading = target_.appearance.heading;
      return std::abs(Atan2Degrees(Cross(heading, from_target), Dot(heading, from_target))) / 180;
    });
    tallies.Add("flank_front", behavior_.flank_front * (1 - round));
    tallies.Add("flank_side", behavior_.flank_side * (1 - Abs(2 * round - 1)));
    tallies.Add("flank_rear", behavior_.flank_rear * round);
  }
  if (const ProjectileBeliefs& grenades = soldier_.mind.projectiles; !grenades.known.empty()) {
    tallies.Add("grenades", behavior_.grenade_weight * places.position.Map([&](Vec3 position) {
      return NearnessToBursts(grenades, position, soldier_.now());
    }));
  }
}

// From 0, on a friend's bearing, to 1, at right angles or more to all of them.
Float4 PositionScorer::Crossfire(const Places& places) const {
  const std::vector<Vec2>& bearings = soldier_.workspace.fire_bearings;
  if (bearings.empty()) return Splat(0);
  const Vec3x4 own = places.position - target_.position;
  Float4 along{};
  for (const Vec2 bearing : bearings) along = Max(along, own.x * bearing.x + own.z * bearing.y);
  return Sqrt(Max(1 - along * along / Max(own.FlatLengthsSquared(), Splat(1e-6F)), Splat(0)));
}

void PositionScorer::AddFightTerms(const Places& places, Int4 has_shot, Tallies& tallies) const {
  tallies.Add("line_of_fire", Where(has_shot, behavior_.target_visibility_weight));
  if (!soldier_.context.ai.markup.firing_points.empty()) {
    const Float4 marked =
        places.position.Map([&](Vec3 position) { return IsFiringPoint(position) ? 1.0F : 0.0F; });
    tallies.Add("firing_point", Where(has_shot, behavior_.firing_point_weight) * marked);
  }
  tallies.Add("crossfire", Where(has_shot, behavior_.crossfire_weight) * Crossfire(places));

  if (!AnyOf(places.is_cover)) return;
  tallies.Add("cover", Where(places.is_cover, behavior_.cover_weight * Caution()));
  tallies.Add("cover_sticky",
              Where(places.is_cover & places.held, behavior_.cover_sticky_factor * Caution()));
  tallies.Add("pinned",
              Where(places.is_cover, behavior_.pinned_weight * soldier_.self.suppression));
  // Over a low wall it fires without leaving its cover.
  tallies.Add("partial_cover",
              Where(places.is_low_cover & has_shot, behavior_.partial_cover_weight * Caution()));
}

std::string_view PositionScorer::FaultOf(const PositionCandidate& candidate) const {
  if (!soldier_.MayStandAt(candidate.at.position)) return "outside its zone";
  if (candidate.cover == kNoCover) return "";
  const CoverSpot& cover = soldier_.covers()[candidate.cover];
  const Vec3 to_target = target_.position - candidate.at.position;
  if (Dot(cover.facing, Flat(to_target)) <= kLeastCoverCosine * Length(Flat(to_target)))
    return "the cover faces away";
  // Cover that it already holds is still better than none when the target comes near.
  if (!candidate.held && LengthSquared(to_target) < Square(behavior_.cover_exclude_meters))
    return "too near the target";
  return soldier_.zone && !soldier_.zone->Contains(cover.fire.position) ? "outside its zone" : "";
}

Int4 PositionScorer::TableGivesShot(const Places& places) const {
  return (places.target_meters < weapon_meters_ - 1) &
         (places.target_meters >= kNearShotMargin * too_near_meters_) &
         TablesShow(places.firing_rows, target_.position - places.position);
}

Float4 PositionScorer::Estimate(const Places& places, Int4 has_shot,
                                std::vector<Term>* terms) const {
  Tallies tallies(terms);
  AddOwnTerms(places, tallies);
  AddFightTerms(places, has_shot, tallies);
  tallies.Add("friends_unchecked", Splat(std::max(behavior_.spacing_weight, 0.0F) +
                                         std::max(behavior_.lane_weight, 0.0F) +
                                         std::max(behavior_.opening_weight, 0.0F) +
                                         std::max(behavior_.dead_friend_weight, 0.0F)));
  return tallies.totals();
}

Appraisal PositionScorer::Estimate(const PositionCandidate& candidate,
                                   std::vector<Term>* terms) const {
  if (const std::string_view fault = FaultOf(candidate); !fault.empty())
    return {.rejection = fault};
  const Places places = Load({&candidate, 1});
  const Int4 has_shot = TableGivesShot(places);
  return {.score = Estimate(places, has_shot, terms)[0], .has_shot = has_shot[0] != 0};
}

[[gnu::flatten]] void PositionScorer::EstimateStraightWays(std::span<PositionCandidate> candidates,
                                                           float risk_here) const {
  for (size_t first = 0; first < candidates.size(); first += 4) {
    const std::span<PositionCandidate> some =
        candidates.subspan(first, std::min<size_t>(4, candidates.size() - first));
    Places places = Load(some);
    places.travel_meters =
        Max(Sqrt((places.position - soldier_.position()).LengthsSquared()), Splat(1));
    const Float4 seconds = places.travel_meters * soldier_.RunSeconds(1);
    const Float4 risk = risk_here + RisksAtRanges(places.nearest_onlooker_meters);
    places.danger_seconds = behavior_.risk_cost * risk * seconds * (1 + seconds / 2);
    const Float4 scores = Estimate(places, TableGivesShot(places), nullptr);
    for (size_t lane = 0; lane < some.size(); ++lane) {
      some[lane].travel_meters = places.travel_meters[lane];
      some[lane].danger_seconds = places.danger_seconds[lane];
      some[lane].score = scores[lane];
    }
  }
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
  const float meters = Distance(position, target_.position);
  const bool has_shot = in_sight && meters < weapon_meters_ - 1 &&
                        meters >= kNearShotMargin * too_near_meters_ &&
                        !FriendInLane(soldier_, muzzle, target_.aim_point()) &&
                        !IsBehindGlass(soldier_, muzzle, target_.aim_point());

  const Workspace& workspace = soldier_.workspace;
  const Places places = Load({&candidate, 1});
  Tallies tallies(terms);
  AddOwnTerms(places, tallies);
  AddFightTerms(places, Splat(has_shot ? 1 : 0) > 0, tallies);
  Tally tally(terms);
  tally.Add("spacing",
            behavior_.spacing_weight * ShareKept(NearestMeters(workspace.claims, position),
                                                 behavior_.friend_repel_meters));
  tally.Add("dead_friends",
            behavior_.dead_friend_weight *
                ShareKept(NearestMeters(workspace.losses, position), behavior_.dead_friend_meters));
  if (IsInOpening(soldier_.regions(), candidate.at)) tally.Add("opening", behavior_.opening_weight);
  if (!danger_.IsInLane(firing_place)) tally.Add("out_of_lanes", behavior_.lane_weight);
  return {.score = tallies.totals()[0] + tally.total(), .has_shot = has_shot};
}

}  // namespace enfilade
