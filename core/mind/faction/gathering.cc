#include "core/mind/faction/gathering.h"

#include <algorithm>

namespace enfilade {
namespace {

// Those who are this near to the first count as being with it.
constexpr float kAbreastMeters = 12;
// Of the enemies who have not been seen, this share may be met on the way.
constexpr float kMetOnTheWayShare = 0.5F;
// A wait must raise the chance of success by this much.
constexpr float kLeastGainOfWaiting = 0.1F;
// Having set out, they do not stop again at once.
constexpr float kMarchSeconds = 4;

constexpr float kAtHomeMeters = 25;
constexpr float kSmallestWaveShare = 0.4F;
// A wave sets out when no more than this share of the enemy can be near home or on the way there.
constexpr float kOpeningShare = 0.64F;
// Those who come within this time follow it.
constexpr float kWaveSeconds = 10;

}  // namespace

float HoldBackTheFront(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
                       std::span<const CrewMember> crew, Assault& assault) {
  const CommanderRules& settings = view.settings();
  const CrewMember& first = *std::ranges::min_element(crew, {}, &CrewMember::meters);
  const float front_meters = first.meters + kAbreastMeters;
  float there = 0;
  float coming = 0;
  for (const CrewMember& member : crew) {
    there += member.meters < front_meters ? 1 : 0;
    coming +=
        member.meters < front_meters + member.soldier->run_speed * settings.gather_seconds ? 1 : 0;
  }
  const float enemies =
      std::max(job.enemies, map.enemies[view.AreaNear(first.soldier->at.position)] +
                                kMetOnTheWayShare * map.unseen_enemies);
  const float gain = ChanceOfSuccess(view, Job::kHunt, coming, enemies) -
                     ChanceOfSuccess(view, Job::kHunt, there, enemies);
  const bool is_too_late =
      job.urgent || first.meters < settings.gather_meters ||
      view.SecondsSince(assault.launched_tick) < kMarchSeconds ||
      view.SecondsSince(std::min(assault.gathering_since, view.now)) > 2 * settings.gather_seconds;
  if (!is_too_late && gain >= kLeastGainOfWaiting) {
    assault.gathering_since = std::min(assault.gathering_since, view.now);
    return front_meters;
  }
  if (assault.gathering_since != kNever) assault = {.launched_tick = view.now};
  return 0;
}

std::optional<Vec3> HoldBackTheNextWave(const CommanderView& view, const InfluenceMap& map,
                                        const OpenJob& job, std::span<const CrewMember> crew,
                                        Commander& commander) {
  const std::vector<KnownObjective>& objectives = view.known.objectives;
  const auto own = std::ranges::find_if(objectives, [&](const KnownObjective& one) {
    return one.setup.active && one.setup.kind == ObjectiveKind::kCarry &&
           one.status.owner == view.faction && one.status.whereabouts == Whereabouts::kInPlace;
  });
  if (own == objectives.end() || objectives[job.objective].setup.kind != ObjectiveKind::kCarry ||
      job.urgent || view.settings().gather_seconds == 0)
    return std::nullopt;

  // A side never attacks its own flag, so that entry is free to time the waves.
  Assault& wave = commander.assaults[own - objectives.begin()];
  const Vec3 home = own->setup.area.base;
  const auto there = static_cast<float>(std::ranges::count_if(crew, [&](const CrewMember& member) {
    return Distance(member.soldier->at.position, home) < kAtHomeMeters;
  }));
  const auto team = static_cast<float>(view.team_size);
  wave.gathering_since = there == 0 ? kNever : std::min(wave.gathering_since, view.now);
  const bool has_opening =
      there >= std::min(kSmallestWaveShare * team, static_cast<float>(crew.size()) + 1) &&
      map.unseen_enemies + map.enemies[view.AreaNear(home)] < kOpeningShare * team;
  const bool is_left_alone =
      there > 0 && map.enemies[view.AreaNear(home)] < 1 &&
      view.SecondsSince(wave.gathering_since) > 2 * view.settings().gather_seconds;
  if (has_opening || is_left_alone) wave = {.launched_tick = view.now};
  return view.SecondsSince(wave.launched_tick) < kWaveSeconds ? std::nullopt : std::optional(home);
}

}  // namespace enfilade
