#include "core/world/bodies/shelter.h"

#include <algorithm>

namespace enfilade {
namespace {

// Along a low wall, places of cover lie closer than twice this, so all of it counts.
constexpr float kBesideLowMeters = 1;
constexpr float kBehindHighMeters = 0.35F;
constexpr float kBesideHighMeters = 0.6F;

constexpr float kLeastFacingCosine = 0.25F;

bool IsHiddenBy(const Cover& cover, const Body& body) {
  const float distance = Distance(body.position(), cover.hide.position);
  if (cover.kind == CoverKind::kLow)
    return body.stance == Stance::kCrouching && distance < kBesideLowMeters;
  // A body that stands farther in from the corner is hidden too.
  const bool inward =
      Dot(body.position() - cover.hide.position, cover.fire.position - cover.hide.position) < 0;
  return distance < (inward ? kBesideLowMeters : kBehindHighMeters);
}

bool IsBeside(const Cover& cover, const Body& body) {
  const Vec3 nearest = NearestOnSegment(cover.hide.position, cover.fire.position, body.position());
  return Distance(body.position(), nearest) <
         (cover.kind == CoverKind::kLow ? kBesideLowMeters : kBesideHighMeters);
}

// The nearest cover, except that a wall in front comes before a wall behind.
CoverId CoverThatHides(const CoverMap& covers, const Body& body) {
  CoverId best = kNoCover;
  float least = kInfinity;
  covers.grid().ForEachNear(
      Flat(body.position()), kBesideLowMeters, [&](const PointGrid::Point& point) {
        const Cover& cover = covers[point.id];
        const float cost =
            Distance(body.position(), cover.hide.position) - Dot(cover.facing, body.heading);
        if (cost >= least || !IsHiddenBy(cover, body)) return;
        least = cost;
        best = point.id;
      });
  return best;
}

void WindClock(const WorldContext& context, Slot slot, Body& body) {
  Shelter& shelter = body.shelter;
  const float seconds = context.rules.rate.tick_seconds();
  if (shelter.use != CoverUse::kHidden) {
    shelter.shown_seconds =
        std::min(shelter.shown_seconds + seconds, context.rules.longest_ramp_seconds);
    if (!body.is_player) return;
    shelter.hidden_seconds = 0;
    shelter.worn_seconds += context.ArchetypeOf(body).cover_wear * seconds;
  } else if (body.is_player) {
    shelter.hidden_seconds += seconds;
    if (shelter.hidden_seconds >= context.ArchetypeOf(body).duck_seconds)
      shelter.shown_seconds = std::min(shelter.shown_seconds, shelter.worn_seconds);
  } else {
    // An AI's clock only winds back, or bobbing up and down would make it immune.
    const WeaponSkillRules* skill = WeaponSkillOf(context.rules, context.world.guns[slot]);
    const float rewind = skill != nullptr ? skill->cover_ramp_rewind : 1;
    shelter.shown_seconds = std::max(shelter.shown_seconds - rewind * seconds, 0.0F);
  }
}

void FindShelter(const WorldContext& context, Body& body) {
  Shelter& shelter = body.shelter;
  const bool passing = body.motion == Motion::kRunning || body.motion == Motion::kRolling;
  const CoverId hiding = passing ? kNoCover : CoverThatHides(context.covers, body);
  if (hiding != kNoCover) {
    constexpr float kElsewhereMeters = 3;
    const bool elsewhere =
        shelter.cover == kNoCover ||
        Distance(context.covers[shelter.cover].hide.position, body.position()) > kElsewhereMeters;
    if (elsewhere) shelter = {};
    shelter.cover = hiding;
    shelter.use = CoverUse::kHidden;
  } else if (shelter.use != CoverUse::kNone) {
    shelter.use =
        IsBeside(context.covers[shelter.cover], body) ? CoverUse::kPeeking : CoverUse::kNone;
  }
}

}  // namespace

void UpdateShelter(const WorldContext& context, Slot slot, Stance old_stance, Motion old_motion,
                   Body& body) {
  // Unless its stance or motion changes, an AI's cover is looked up only ten times a second while
  // it moves, and five times while it stands.
  const Tick period = context.rules.rate.think_period() / (body.velocity != Vec3(0) ? 2 : 1);
  if (body.is_player || body.stance != old_stance || body.motion != old_motion ||
      IsDue(context.now, slot, period))
    FindShelter(context, body);
  WindClock(context, slot, body);
}

bool IsShelteredFrom(const CoverMap& covers, const Body& body, Vec3 shooter) {
  // If a bullet can reach one who keeps still in hiding, his cover does not hide him from there.
  if (body.shelter.use == CoverUse::kNone ||
      (body.shelter.use == CoverUse::kHidden && body.motion == Motion::kStill))
    return false;
  const Vec2 towards = Normalized(Flat(shooter - body.position()));
  return Dot(covers[body.shelter.cover].facing, towards) > kLeastFacingCosine;
}

}  // namespace enfilade
