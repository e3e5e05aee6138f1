#include "core/mind/faction/influence.h"

#include <algorithm>
#include <map>

namespace enfilade {
namespace {

// A soldier counts in full this near to where it is, and not at all beyond its reach.
constexpr float kFullInfluenceMeters = 12;
constexpr float kInfluenceReachMeters = 45;
// A dead enemy is taken to be out of the fight for this long, where the dead come back.
constexpr float kOutOfTheFightSeconds = 10;
constexpr float kDangerOfALoss = 0.5F;

EnemySighting& SightingOf(Track track, std::vector<EnemySighting>& sightings) {
  const auto found = std::ranges::lower_bound(sightings, track, {}, &EnemySighting::track);
  if (found != sightings.end() && found->track == track) return *found;
  return *sightings.insert(found, {.track = track, .tick = kLongAgo});
}

float Freshness(const CommanderView& view, Tick tick) {
  return 1 / (1 + Square(view.SecondsSince(tick) / view.settings().memory_seconds));
}

// Sources in one area are spread together, so the work is bounded by the level and not by the
// armies.
std::vector<float> SpreadInfluence(const CommanderView& view,
                                   const std::map<AreaId, float>& sources) {
  std::vector<float> influence(view.graph.size());
  for (const auto& [source, soldiers] : sources) {
    const WaysTo ways = view.graph.FindWaysTo(source, {}, kInfluenceReachMeters);
    for (const AreaId area : ways.reached) {
      influence[area] += soldiers * Clamp01((kInfluenceReachMeters - ways[area].meters) /
                                            (kInfluenceReachMeters - kFullInfluenceMeters));
    }
  }
  return influence;
}

// Adds the enemies who could fire on each area, from where they are believed to be.
void AddFieldsOfFire(const CommanderView& view, const std::map<AreaId, float>& enemies,
                     std::vector<float>& danger) {
  constexpr float kFiringMeters = 70;
  for (const auto& [source, soldiers] : enemies) {
    const Vec3 eye = Raised(view.graph[source].middle.position, kBakedEyeMeters);
    for (AreaId area = 0; area < view.graph.size(); ++area) {
      const Vec3 head = Raised(view.graph[area].middle.position, kBakedHeadMeters);
      const float share = 1 - DistanceSquared(eye, head) / Square(kFiringMeters);
      if (share > 0 && !view.level.bvh().Occluded(eye, head)) danger[area] += share * soldiers;
    }
  }
}

}  // namespace

void GatherSightings(const CommanderView& view, std::vector<EnemySighting>& sightings) {
  for (const Subordinate& member : view.members) {
    if (member.beliefs == nullptr) continue;
    for (const Contact& contact : member.beliefs->contacts) {
      if (contact.track == kNoTrack) continue;
      EnemySighting& sighting = SightingOf(contact.track, sightings);
      sighting.seen_tick = std::max(sighting.seen_tick, contact.seen_tick);
      // One who was thought dead may only have been downed, but it takes a sight of him to tell.
      if ((sighting.dead ? contact.seen_tick : contact.tick) <= sighting.tick) continue;
      sighting.tick = contact.tick;
      sighting.position = contact.position;
      sighting.dead = false;
    }
    for (const Death& death : member.beliefs->deaths) {
      EnemySighting& sighting = SightingOf(death.track, sightings);
      if (sighting.dead || death.tick < sighting.seen_tick) continue;
      sighting.tick = death.tick;
      sighting.dead = true;
    }
  }
  constexpr float kMemorySpans = 4;
  std::erase_if(sightings, [&](const EnemySighting& sighting) {
    return (view.respawning || !sighting.dead) &&
           view.SecondsSince(sighting.tick) > kMemorySpans * view.settings().memory_seconds;
  });
}

InfluenceMap MapInfluence(const CommanderView& view, const std::vector<EnemySighting>& sightings) {
  std::map<AreaId, float> friends;
  for (const Subordinate& member : view.members) ++friends[view.AreaNear(member.at.position)];

  std::map<AreaId, float> enemies;
  auto alive = static_cast<float>(view.team_size);
  float placed = 0;
  for (const EnemySighting& sighting : sightings) {
    if (!sighting.dead) {
      enemies[view.AreaNear(sighting.position)] += Freshness(view, sighting.tick);
      placed += Freshness(view, sighting.tick);
    } else if (!view.respawning || view.SecondsSince(sighting.tick) < kOutOfTheFightSeconds) {
      --alive;
    }
  }

  std::map<AreaId, float> losses;
  for (const Loss& loss : view.known.losses)
    losses[view.AreaNear(loss.position)] += kDangerOfALoss * Freshness(view, loss.tick);

  InfluenceMap map{SpreadInfluence(view, friends), SpreadInfluence(view, enemies),
                   SpreadInfluence(view, losses), std::max(alive - placed, 0.0F)};
  for (AreaId area = 0; area < view.graph.size(); ++area) map.danger[area] += map.enemies[area];
  AddFieldsOfFire(view, enemies, map.danger);
  return map;
}

}  // namespace enfilade
