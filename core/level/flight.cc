#include "core/level/flight.h"

#include <algorithm>

namespace enfilade {
namespace {

constexpr float kRestingSpeed = 0.6F;
constexpr float kLeastFloorNormal = 0.7F;

Vec3 NormalOfFaceAt(const UprightBox& box, Vec3 point) {
  const Vec3 local = box.ToLocal(point);
  const Vec3 depth = box.size * 0.5F - glm::abs(local);
  int axis = depth.x < depth.y ? 0 : 1;
  if (depth.z < depth[axis]) axis = 2;
  const Vec3 right = Lift(Perpendicular(box.ahead));
  const std::array axes = {right, Vec3(0, 1, 0), Lift(box.ahead)};
  return local[axis] < 0 ? -axes[axis] : axes[axis];
}

bool SiteStopsBullets(const Rules& rules, uint32_t site) {
  const auto next = std::ranges::upper_bound(rules.blockers, site, {}, &BlockerRules::first_box);
  return std::prev(next)->stops_bullets;
}

}  // namespace

std::optional<Vec3> LaunchDirection(const ProjectileRules& projectile, Vec3 offset) {
  const float speed_squared = Square(projectile.speed);
  const float lift =
      projectile.gravity * LengthSquared(Flat(offset)) + 2 * offset.y * speed_squared;
  const float spare = Square(speed_squared) - projectile.gravity * lift;
  if (spare < 0) return std::nullopt;
  return Normalized(Lift(Flat(offset), lift / (speed_squared + std::sqrt(spare))), Vec3(0, 0, 1));
}

// A blocker that has closed on a projectile does not hold it.
std::optional<RayHit> Airspace::CastAtBlockers(Vec3 from, Vec3 to) const {
  std::optional<RayHit> first;
  for (const uint32_t site : overlay_.standing) {
    const UprightBox& box = rules_.blocker_boxes[site];
    const float share = box.EntryShare(from, to).value_or(0);
    if (share == 0 || (first && first->share <= share) || !SiteStopsBullets(rules_, site)) continue;
    first = RayHit{share, NormalOfFaceAt(box, from + (to - from) * share)};
  }
  return first;
}

bool Airspace::IsOpen(Vec3 from, Vec3 to) const {
  return !level_.solid_bvh().Occluded(from, to) && !CastAtBlockers(from, to);
}

void Airspace::Advance(const ProjectileRules& projectile, Flight& flight) const {
  if (flight.resting) return;
  const float seconds = rules_.rate.tick_seconds();
  const Vec3 step = FreeFlight(projectile, flight.velocity, seconds);
  flight.velocity.y -= projectile.gravity * seconds;

  const Vec3 direction = Normalized(step);
  const float reach = Length(step) + kProjectileRadiusMeters;
  const Vec3 end = flight.position + direction * reach;
  const std::optional<RayHit> wall = level_.solid_bvh().Cast(flight.position, end);
  const std::optional<RayHit> blocker = CastAtBlockers(flight.position, end);
  if (!wall && !blocker) {
    flight.position += step;
    return;
  }

  const bool on_blocker = blocker && (!wall || blocker->share < wall->share);
  const RayHit& hit = on_blocker ? *blocker : *wall;
  flight.position += direction * std::max(hit.share * reach - kProjectileRadiusMeters, 0.0F);
  // After a glancing blow it is still very near the surface.
  const Vec3 lift = hit.normal * (kProjectileRadiusMeters * (1 + Dot(direction, hit.normal)) / 2);
  if (IsOpen(flight.position, flight.position + lift * 2.0F)) flight.position += lift;

  const float into = Dot(flight.velocity, hit.normal);
  const Vec3 along = flight.velocity - hit.normal * into;
  flight.velocity =
      along * (1 - projectile.friction) + hit.normal * (std::abs(into) * projectile.bounce);
  ++flight.bounces;
  // A projectile never comes to rest on a blocker, since the blocker may be removed.
  flight.resting =
      !on_blocker && hit.normal.y > kLeastFloorNormal && Length(flight.velocity) < kRestingSpeed;
  if (flight.resting) flight.velocity = Vec3(0);
}

FlightEnd Airspace::FindEnd(const ProjectileRules& projectile, Flight flight) const {
  constexpr float kChordSeconds = 0.2F;
  const float longest = rules_.rate.Seconds(projectile.fuse_ticks);
  const float seconds = projectile.gravity > 0 ? std::min(kChordSeconds, longest) : longest;
  FlightEnd end{flight.position};
  while (end.seconds < longest) {
    const Vec3 step = FreeFlight(projectile, flight.velocity, seconds);
    float share = 1;
    for (const auto& hit : {level_.solid_bvh().Cast(end.position, end.position + step),
                            CastAtBlockers(end.position, end.position + step)}) {
      if (hit) share = std::min(share, hit->share);
    }
    end = {end.position + step * share, end.seconds + seconds * share};
    if (share < 1) return {end.position - Normalized(step) * kProjectileRadiusMeters, end.seconds};
    flight.velocity.y -= projectile.gravity * seconds;
  }
  return end;
}

float Airspace::BlastShare(Vec3 burst, float blast_meters, Vec3 feet, float height_meters) const {
  const float meters = Distance(burst, NearestOnSegment(feet, Raised(feet, height_meters), burst));
  if (meters >= blast_meters) return 0;
  constexpr std::array kHeightShares = {0.3F, 0.6F, 0.9F};
  const auto reached = std::ranges::count_if(kHeightShares, [&](float share) {
    return IsOpen(burst, Raised(feet, height_meters * share));
  });
  return (1 - meters / blast_meters) * static_cast<float>(reached) / kHeightShares.size();
}

}  // namespace enfilade
