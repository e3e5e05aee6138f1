#include "core/world/haze.h"

namespace enfilade {
namespace {

// Adds in whole steps, so that the sum is the same in whatever order a grid gives its parts.
class ObscuritySum {
 public:
  void Add(float part) { steps_ += static_cast<int64_t>(part * kStepsPerUnit); }
  float total() const { return static_cast<float>(steps_) / kStepsPerUnit; }

 private:
  static constexpr float kStepsPerUnit = 1024;
  int64_t steps_ = 0;
};

float MetersInCloud(const Cloud& cloud, Vec3 from, Vec3 to) {
  const Vec3 direction = Normalized(to - from);
  const float middle = Dot(cloud.center - from, direction);
  const float spare =
      Square(cloud.radius_meters) - DistanceSquared(from + direction * middle, cloud.center);
  if (spare <= 0) return 0;
  const float half_chord = std::sqrt(spare);
  const float enters = std::max(middle - half_chord, 0.0F);
  const float leaves = std::min(middle + half_chord, Distance(from, to));
  return std::max(leaves - enters, 0.0F);
}

float MetersInBox(const UprightBox& box, Vec3 from, Vec3 to) {
  const std::optional<float> before = box.EntryShare(from, to);
  if (!before) return 0;
  const float after = box.EntryShare(to, from).value_or(1);
  return std::max(1 - *before - after, 0.0F) * Distance(from, to);
}

}  // namespace

Cloud CloudOf(const Rules& rules, const Smoke& smoke, Tick now) {
  const ProjectileRules& kind = rules.projectiles[smoke.kind];
  const Tick age = now - smoke.burst_tick;
  const auto share = [](Tick part, Tick whole) {
    return Clamp01(static_cast<float>(part) / static_cast<float>(whole));
  };
  return {smoke.center, kind.smoke_meters * share(age, kind.smoke_spread_ticks),
          kind.smoke_density * share(kind.smoke_ticks - age, kind.smoke_fade_ticks)};
}

void Haze::Build(const Rules& rules, std::span<const Smoke> smoke, Tick now) {
  if (foliage_.data() != rules.foliage.data()) IndexFoliage(rules);
  clouds_.clear();
  points_.clear();
  for (const Smoke& one : smoke) {
    points_.push_back({Flat(one.center), static_cast<uint32_t>(clouds_.size()), 0});
    clouds_.push_back(CloudOf(rules, one, now));
  }
  if (clouds_.empty()) return;
  cloud_grid_.Build(points_);
  smoky_ = {};
  for (const Cloud& cloud : clouds_)
    smoky_.Mark(Flat(cloud.center) - cloud.radius_meters, Flat(cloud.center) + cloud.radius_meters);
  widest_cloud_meters_ =
      std::ranges::max(rules.projectiles, {}, &ProjectileRules::smoke_meters).smoke_meters;
}

void Haze::IndexFoliage(const Rules& rules) {
  foliage_ = rules.foliage;
  widest_foliage_meters_ = 0;
  points_.clear();
  for (const FoliageRules& one : foliage_) {
    points_.push_back({Flat(one.box.base), static_cast<uint32_t>(points_.size()), 0});
    widest_foliage_meters_ = std::max(widest_foliage_meters_, Length(Flat(one.box.size)) / 2);
  }
  foliage_grid_.Build(points_);
}

float Haze::SmokeAlong(Vec3 from, Vec3 to) const {
  ObscuritySum sum;
  cloud_grid_.ForEachAlong(Flat(from), Flat(to), widest_cloud_meters_, [&](const auto& point) {
    const Cloud& cloud = clouds_[point.id];
    sum.Add(cloud.density * MetersInCloud(cloud, from, to));
  });
  return sum.total();
}

float Haze::FoliageAlong(Vec3 from, Vec3 to) const {
  ObscuritySum sum;
  foliage_grid_.ForEachAlong(Flat(from), Flat(to), widest_foliage_meters_, [&](const auto& point) {
    const FoliageRules& foliage = foliage_[point.id];
    sum.Add(foliage.density * MetersInBox(foliage.box, from, to));
  });
  return sum.total();
}

}  // namespace enfilade
