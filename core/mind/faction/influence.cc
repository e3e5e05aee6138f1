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
  const float reach = kInfluenceReachMeters;
  for (const auto& [source, soldiers] : sources) {
    const WaysTo ways = view.graph.FindWaysTo(source, {}, reach);
    for (const AreaId area : ways.reached) {
      influence[area] +=
          soldiers * Clamp01((reach - ways[area].meters) / (reach - kFullInfluenceMeters));
    }
  }
  return influence;
}

}  // namespace

void GatherSightings(const CommanderView& view, std::vector<EnemySighting>& sightings) {
  for (const Subordinate& member : view.members) {
    if (member.beliefs == nullptr) continue;
    for (const Contact& contact : member.beliefs->contacts) {
      if (contact.track == kNoTrack) continue;
      EnemySighting& sighting = SightingOf(contact.track, sightings);
      if (!sighting.dead && contact.tick > sighting.tick)
        sighting = {contact.track, contact.tick, contact.position};
    }
    for (const Death& death : member.beliefs->deaths) {
      EnemySighting& sighting = SightingOf(death.track, sightings);
      if (!sighting.dead) sighting = {death.track, death.tick, sighting.position, /*dead=*/true};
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
  return map;
}

}  // namespace enfilade
