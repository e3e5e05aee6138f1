#include "core/mind/combat/launching.h"

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kLongestProjectileLeadSeconds = 2;

// What a shot is worth, beside the share of a blast that would reach the target.
constexpr float kWorthOfAimAtBody = 0.4F;
constexpr float kWorthOfAimAtCover = 0.1F;

const ProjectileRules& ProjectileOf(const Soldier& soldier, const Magazine& weapon) {
  const Rules& rules = soldier.context.rules;
  return rules.projectiles[rules.weapons[weapon.weapon].projectile];
}

// Where a shot from `muzzle` through `point` would end. Nothing if it cannot get there.
std::optional<FlightEnd> EndOfShotAt(const Soldier& soldier, const ProjectileRules& kind,
                                     Vec3 muzzle, Vec3 point) {
  const std::optional<Vec3> direction = LaunchDirection(kind, point - muzzle);
  if (!direction) return std::nullopt;
  return soldier.airspace().FindEnd(kind, {muzzle, *direction * kind.speed});
}

Vec3 LeadFor(const Soldier& soldier, const ProjectileRules& kind, const Contact& contact,
             Vec3 point) {
  if (!contact.visible) return Vec3(0);
  Vec3 lead(0);
  for (int pass = 0; pass < 2; ++pass) {
    const float seconds = Distance(soldier.self.eye, point + lead) / kind.speed;
    lead = Lift(contact.appearance.velocity * std::min(seconds, kLongestProjectileLeadSeconds));
  }
  return lead;
}

float WorthOfBurst(const Soldier& soldier, const ProjectileRules& kind, const Contact& contact,
                   Vec3 feet, Vec3 point) {
  const Vec3 eye = soldier.self.eye;
  const std::optional<FlightEnd> end = EndOfShotAt(soldier, kind, eye, point);
  if (!end) return 0;
  const float height =
      contact.appearance.stance == Stance::kCrouching ? kBakedCrouchedHeadMeters : kBakedHeadMeters;
  const bool reaches_him =
      contact.visible && FlatDistance(eye, end->position) > FlatDistance(eye, feet);
  return std::max({soldier.airspace().BlastShare(end->position, kind.blast_meters, feet, height),
                   reaches_him ? kWorthOfAimAtBody : 0,
                   Distance(end->position, feet) < kind.blast_meters ? kWorthOfAimAtCover : 0});
}

// The places where a shot might burst: the ends of the four edges of its spread, and any enemy who
// is in the way.
using PossibleBursts = FixedVector<Vec3, 4 + kMaxContacts>;

PossibleBursts FindPossibleBursts(const Soldier& soldier, const Magazine& weapon, Vec3 muzzle,
                                  Vec3 aim_point) {
  const Rules& rules = soldier.context.rules;
  const ProjectileRules& kind = ProjectileOf(soldier, weapon);
  const bool tracks =
      rules.TrackingOf(soldier.archetype, rules.weapon_skills[weapon.skill]) != nullptr;
  constexpr float kMostDegrees = 60;
  const float degrees = std::min(
      rules.weapons[weapon.weapon].spread_degrees / 2 + (tracks ? kWidestProjectileMissDegrees : 0),
      kMostDegrees);
  const float spread_meters =
      Distance(muzzle, aim_point) * SinDegrees(degrees) / CosDegrees(degrees);
  const float wide_meters = spread_meters + (tracks ? 0 : kWidestProjectileMissMeters);
  // It takes a step between deciding and firing.
  constexpr float kLeastClearanceMeters = 0.1F;
  const float step_meters =
      kLeastClearanceMeters + Length(soldier.self.velocity) * soldier.rate().tick_seconds();
  const Vec3 right = Lift(Perpendicular(Normalized(Flat(aim_point - muzzle))));
  const Vec3 up(0, 1, 0);

  PossibleBursts bursts;
  const auto add_edge = [&](Vec3 side, float at_muzzle, float at_target) {
    const std::optional<FlightEnd> end =
        EndOfShotAt(soldier, kind, muzzle + side * at_muzzle, aim_point + side * at_target);
    if (end) bursts.push_back(end->position);
  };
  for (const float sign : {1.0F, -1.0F}) {
    add_edge(right * sign, step_meters, wide_meters);
    add_edge(up * sign, kLeastClearanceMeters, spread_meters);
  }
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    if (!contact.visible) continue;
    const Vec3 passing = NearestOnSegment(muzzle, aim_point, contact.aim_point());
    if (passing != muzzle && Distance(passing, contact.aim_point()) < wide_meters + 1)
      bursts.push_back(passing);
  }
  return bursts;
}

// A projectile takes time to pass, in which a friend or a neutral may walk or lean into its way.
bool MayStrikeFriend(const Soldier& soldier, const ProjectileRules& kind, Vec3 muzzle,
                     Vec3 aim_point) {
  constexpr float kClearanceMeters = 1;
  constexpr float kShareOfRunUnannounced = 0.5F;
  constexpr float kOtherFloorMeters = 2.5F;
  const float range = std::max(FlatDistance(muzzle, aim_point), 0.1F);
  const float run_speed = soldier.archetype.body.run_speed;
  const float widest =
      kClearanceMeters + kWidestProjectileMissMeters + 2 * run_speed * range / kind.speed;
  const auto may_strike = [&](Vec3 at, bool moves) {
    const float share = NearestShare(Flat(muzzle), Flat(aim_point), Flat(at));
    const Vec3 passing = muzzle + (aim_point - muzzle) * share;
    if (share == 0 || std::abs(passing.y - at.y - 1) > kOtherFloorMeters) return false;
    // The blackboard is a tick old, and the shot leaves after this tick's step.
    const float run_meters =
        run_speed * (share * range / kind.speed + 2 * soldier.rate().tick_seconds());
    return FlatDistance(passing, at) < kClearanceMeters + share * kWidestProjectileMissMeters +
                                           run_meters * (moves ? 1 : kShareOfRunUnannounced);
  };
  bool may = std::ranges::any_of(soldier.neutrals, [&](Vec3 at) { return may_strike(at, false); });
  soldier.blackboard.ForEachNear(
      (muzzle + aim_point) / 2.0F, range / 2 + widest, [&](const Teammate& teammate) {
        const Vec3 at = teammate.at.position;
        const bool moves =
            FlatDistance(teammate.announcement.destination.position, at) > kClearanceMeters;
        may = may || (teammate.slot != soldier.self.slot && may_strike(at, moves));
      });
  return may;
}

// A shot may burst anywhere between its aim point and one of those places.
bool IsWithinBlast(const Soldier& soldier, const PossibleBursts& bursts, Vec3 aim_point,
                   float safe_meters, Vec3 feet) {
  return std::ranges::any_of(bursts, [&](Vec3 end) {
    const Vec3 nearest = NearestOnSegment(aim_point, end, Raised(feet, 1));
    return soldier.airspace().BlastShare(nearest, safe_meters, feet, kBakedHeadMeters) > 0;
  });
}

}  // namespace

float SafeBurstMeters(const Soldier& soldier, const Magazine& weapon) {
  const Rules& rules = soldier.context.rules;
  if (rules.weapons[weapon.weapon].projectile == kNoProjectile) return 0;
  const float blast_meters = ProjectileOf(soldier, weapon).blast_meters;
  return blast_meters > 0 ? blast_meters + rules.weapon_skills[weapon.skill].blast_margin_meters
                          : 0;
}

Vec3 ProjectileAimPoint(const Soldier& soldier, const Magazine& weapon, const Contact& contact,
                        Vec3 point) {
  const ProjectileRules& kind = ProjectileOf(soldier, weapon);
  const Vec3 lead = LeadFor(soldier, kind, contact, point);
  Vec3 best = point + lead;
  if (kind.blast_meters == 0) return best;

  const Vec3 feet = contact.visible ? Lift(Flat(best), contact.position.y) : contact.position;
  float most = WorthOfBurst(soldier, kind, contact, feet, best);
  // The navmesh may lie a little above the floor. At knee height a shot finds low cover.
  for (const float rise : {0.0F, -0.15F, 0.6F}) {
    const float worth = WorthOfBurst(soldier, kind, contact, feet, Raised(feet, rise));
    if (worth <= most) continue;
    most = worth;
    best = Raised(feet, rise);
  }
  return best;
}

std::string_view FaultOfLaunch(const Soldier& soldier, const Magazine& weapon, Vec3 muzzle,
                               Vec3 aim_point) {
  constexpr float kNearEnoughMeters = 0.5F;
  const ProjectileRules& kind = ProjectileOf(soldier, weapon);
  const std::optional<FlightEnd> end = EndOfShotAt(soldier, kind, muzzle, aim_point);
  if (!end) return "the target is out of range";
  const float range = FlatDistance(muzzle, aim_point);
  if (FlatDistance(muzzle, end->position) < range - std::max(kind.blast_meters, kNearEnoughMeters))
    return "a wall is in the way";
  if (MayStrikeFriend(soldier, kind, muzzle, aim_point)) {
    return soldier.neutrals.empty() ? "a friend could cross its path"
                                    : "a friend or a neutral could cross its path";
  }
  const float safe_meters = SafeBurstMeters(soldier, weapon);
  if (safe_meters == 0) return "";

  const PossibleBursts bursts = FindPossibleBursts(soldier, weapon, muzzle, aim_point);
  const float seconds = range / kind.speed;
  const auto is_in_danger = [&](Vec3 now, Vec3 step) {
    return IsWithinBlast(soldier, bursts, aim_point, safe_meters, now) ||
           (step != Vec3(0) && IsWithinBlast(soldier, bursts, aim_point, safe_meters, now + step));
  };
  if (is_in_danger(soldier.position(), Lift(soldier.self.velocity * seconds)))
    return "it would be in the blast itself";
  if (std::ranges::any_of(soldier.neutrals, [&](Vec3 at) { return is_in_danger(at, Vec3(0)); }))
    return "a neutral would be in the blast";

  const float run_meters = soldier.archetype.body.run_speed * seconds;
  float farthest = 0;
  for (const Vec3 burst : bursts) farthest = std::max(farthest, Distance(aim_point, burst));
  bool endangered = false;
  soldier.blackboard.ForEachNear(
      aim_point, farthest + safe_meters + run_meters, [&](const Teammate& teammate) {
        if (endangered || teammate.slot == soldier.self.slot) return;
        const Vec3 at = teammate.at.position;
        endangered = is_in_danger(
            at, ClampLength(teammate.announcement.destination.position - at, run_meters));
      });
  return endangered ? "a friend would be in the blast" : "";
}

}  // namespace enfilade
