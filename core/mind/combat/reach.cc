#include "core/mind/combat/reach.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kReachSeconds = 0.5F;
constexpr float kBarredSeconds = 5;
constexpr float kExactMeters = 1.5F;

// The soldier's own island, and those that it can reach by links that it may use.
std::vector<int> IslandsInReach(const Soldier& soldier) {
  const Navmesh& navmesh = soldier.navmesh();
  std::vector<int> islands = {navmesh.IslandOf(soldier.self.polygon)};
  for (size_t next = 0; next < islands.size(); ++next) {
    for (const Link& link : soldier.context.links) {
      const int to = navmesh.IslandOf(link.to.poly);
      if (navmesh.IslandOf(link.from.poly) == islands[next] &&
          std::ranges::count(islands, to) == 0 && link.Allows(soldier.archetype))
        islands.push_back(to);
    }
  }
  return islands;
}

}  // namespace

void JudgeReach(MutableSoldier& soldier) {
  Mind& mind = soldier.mind;
  const bool fights_by_hand =
      !soldier.armed() && soldier.HasSkillIn(soldier.context.ai.strike_skills);
  if (!fights_by_hand) return;
  if (!soldier.IsDue(kReachSeconds) && !soldier.IsNews(mind.beliefs.news_tick)) return;

  const std::vector<int> islands = IslandsInReach(soldier);
  const Reach before = mind.reach;
  mind.reach.beyond.clear();
  for (const Contact& contact : mind.beliefs.contacts) {
    if (contact.track == kNoTrack) continue;
    const std::optional<NavPoint> ground = soldier.navmesh().Nearest(contact.position, 0.6F);
    bool beyond = std::ranges::count(before.beyond, contact.track) > 0;
    if (ground && contact.error_meters < kExactMeters) {
      const bool barred = contact.track == before.barred &&
                          soldier.SecondsSince(before.barred_tick) < kBarredSeconds;
      beyond = barred || std::ranges::count(islands, soldier.navmesh().IslandOf(ground->poly)) == 0;
    }
    if (beyond &&
        Distance(contact.position, soldier.position()) > soldier.archetype.strike.reach_meters)
      mind.reach.beyond.push_back(contact.track);
  }
}

void GiveUpOnTarget(MutableSoldier& soldier) {
  Reach& reach = soldier.mind.reach;
  reach.barred = soldier.target->track;
  reach.barred_tick = soldier.now();
  if (std::ranges::count(reach.beyond, reach.barred) == 0) reach.beyond.push_back(reach.barred);
}

bool IsTargetOutOfReach(const Soldier& soldier) {
  return soldier.target != nullptr && !soldier.armed() &&
         std::ranges::count(soldier.mind.reach.beyond, soldier.target->track) > 0;
}

}  // namespace enfilade
