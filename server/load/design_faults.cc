#include "server/load/design_faults.h"

#include <absl/strings/str_format.h>

#include "core/sim/lookup.h"

namespace enfilade {

std::vector<std::string> FindDesignFaults(const Model& model) {
  const Navmesh& navmesh = model.level->navmesh();
  std::vector<std::string> faults;
  for (size_t i = 0; i < model.rules.spawns.size(); ++i) {
    const SpawnRules& spawn = model.rules.spawns[i];
    const SpawnSite& site = model.spawn_sites[i];
    const auto expect_reachable = [&](const AuthoredPoint& authored, NavPoint point) {
      const std::vector<bool> leads = IslandsLeadingTo(*model.level, model.links, point.poly);
      if (leads[navmesh.IslandOf(site.at.poly)]) return;
      faults.push_back(absl::StrFormat("%s: '%s' cannot walk to [%g, %g, %g]", authored.origin,
                                       spawn.name, authored.position.x, authored.position.y,
                                       authored.position.z));
    };

    const float radius = model.rules.archetypes[spawn.archetype].body.radius_meters;
    if (const float most = model.level->settings().agent_radius; radius > most) {
      faults.push_back(absl::StrFormat(
          "'%s' has a radius of %g m, which counts as %g m unless agent_radius is raised",
          spawn.name, radius, most));
    }
    if (site.goal) expect_reachable(*spawn.goal, *site.goal);
    if (!spawn.patrol) continue;
    const std::vector<PatrolStop>& stops = model.rules.patrols[*spawn.patrol].stops;
    for (size_t stop = 0; stop < stops.size(); ++stop) {
      expect_reachable(stops[stop].at, model.playbook.markup.patrol_stops[*spawn.patrol][stop]);
    }
  }
  for (const TriggerRules& trigger : model.rules.mission.triggers) {
    const std::string& who = trigger.who;
    if (who == "anyone" || who == kPlayersGroup || FactionNamed(model.rules, who).ok() ||
        SpawnOwning(model.rules, who) != nullptr)
      continue;
    faults.push_back(absl::StrFormat(
        "%s: '%s' is no faction or spawn, so only someone who is given that name can set it off",
        trigger.origin, who));
  }
  return faults;
}

}  // namespace enfilade
