#include "core/io/load/design_faults.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/str_format.h>

#include "core/level/island_reach.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

constexpr size_t kMostOfOneFault = 10;

class DesignReview {
 public:
  explicit DesignReview(const Model& model)
      : model_(model), rules_(model.rules), level_(*model.level), reach_(level_, model.links) {
    for (size_t i = 0; i < rules_.spawns.size(); ++i)
      starts_.push_back({&rules_.spawns[i], &model.spawn_sites[i]});
    for (size_t i = 0; i < rules_.player_spawns.size(); ++i)
      starts_.push_back({&rules_.player_spawns[i], &model.player_sites[i]});
    std::vector<int> islands;
    islands.reserve(starts_.size());
    for (const Start& start : starts_) islands.push_back(IslandOf(start.site->at));
    // With no spawn, a script or a client may put people anywhere.
    in_play_ = starts_.empty() ? std::vector(level_.islands().size(), true) : reach_.From(islands);
  }

  std::vector<std::string> Faults() && {
    for (const auto check :
         {&DesignReview::SpawnsApart, &DesignReview::GoalsOutOfReach,
          &DesignReview::MarkupOutOfReach, &DesignReview::PerchesOutOfReach, &DesignReview::Traps,
          &DesignReview::DeadLinks, &DesignReview::BareZones, &DesignReview::DeadTriggers}) {
      found_ = 0;
      (this->*check)();
      if (found_ > kMostOfOneFault)
        faults_.push_back(absl::StrFormat("and %d more like that", found_ - kMostOfOneFault));
    }
    return std::move(faults_);
  }

 private:
  struct Start {
    const SpawnRules* spawn;
    const SpawnSite* site;
  };

  template <typename... Arguments>
  void Report(const absl::FormatSpec<Arguments...>& format, const Arguments&... arguments) {
    if (++found_ <= kMostOfOneFault) faults_.push_back(absl::StrFormat(format, arguments...));
  }

  int IslandOf(NavPoint point) const { return level_.navmesh().IslandOf(point.poly); }
  std::string Text(Vec3 point) const { return PointText(level_.mesh(), point); }

  std::set<int> IslandsWithin(const Cylinder& area) const {
    std::set<int> islands;
    const Terrain& terrain = level_.terrain();
    terrain.grid().ForEachNear(Flat(area.base), area.radius_meters, [&](const auto& near) {
      const NavPoint point = terrain[near.id].at;
      if (area.Contains(point.position)) islands.insert(IslandOf(point));
    });
    const auto nearest =
        level_.navmesh().Nearest(area.base, area.radius_meters + area.height_meters);
    if (nearest && area.Contains(nearest->position)) islands.insert(IslandOf(*nearest));
    return islands;
  }

  // One spawn speaks for each island, and is compared with that of the island that has the most.
  void SpawnsApart() {
    std::map<int, std::vector<const SpawnRules*>> by_island;
    for (const Start& start : starts_) by_island[IslandOf(start.site->at)].push_back(start.spawn);
    const auto main = std::ranges::max_element(
        by_island, {}, [](const auto& entry) { return entry.second.size(); });
    for (const auto& [island, spawns] : by_island) {
      if (reach_.Leads(island, main->first) || reach_.Leads(main->first, island)) continue;
      const SpawnRules& one = *spawns.front();
      const SpawnRules& other = *main->second.front();
      Report("%s: the spawns '%s' at %s and '%s' at %s cannot reach each other", one.at.origin,
             one.name, Text(one.at.position), other.name, Text(other.at.position));
    }
  }

  void GoalsOutOfReach() {
    std::map<int, std::set<int>> islands_of_zone;
    for (const Start& start : starts_) {
      const SpawnRules& spawn = *start.spawn;
      const auto leads = [&](int island) { return reach_.Leads(IslandOf(start.site->at), island); };
      const auto expect_way = [&](const AuthoredPoint& authored, NavPoint point) {
        if (leads(IslandOf(point))) return;
        Report("%s: '%s' cannot walk to %s", authored.origin, spawn.name, Text(authored.position));
      };
      if (start.site->goal && spawn.goal) expect_way(*spawn.goal, *start.site->goal);
      if (spawn.patrol) {
        const std::vector<PatrolStop>& stops = rules_.patrols[*spawn.patrol].stops;
        for (size_t i = 0; i < stops.size(); ++i)
          expect_way(stops[i].at, model_.ai.markup.patrol_stops[*spawn.patrol][i]);
      }
      if (!spawn.zone) continue;
      const ZoneRules& zone = rules_.zones[*spawn.zone];
      const auto [islands, is_new] = islands_of_zone.try_emplace(*spawn.zone);
      if (is_new) islands->second = IslandsWithin(zone.shape);
      if (std::ranges::any_of(islands->second, leads)) continue;
      Report("%s: '%s' cannot walk to its zone at %s", zone.origin, spawn.name,
             Text(zone.shape.base));
    }
  }

  void MarkupOutOfReach() {
    const auto expect_way = [&](const char* what, const AuthoredPoint& point) {
      const absl::StatusOr<NavPoint> ground = SnapToGround(level_, point.position);
      if (!ground.ok() || in_play_[IslandOf(*ground)]) return;
      marked_.insert(IslandOf(*ground));
      Report("%s: the %s at %s cannot be reached from any spawn", point.origin, what,
             Text(point.position));
    };
    const MissionRules& mission = rules_.mission;
    for (const MarkerRules& point : mission.firing_points) expect_way("firing point", point.at);
    for (const MarkerRules& point : mission.flee_points) expect_way("flee point", point.at);
    for (const TurretRules& turret : mission.turrets) expect_way("turret", turret.at);
    for (const PickupRules& pickup : rules_.pickups) expect_way("pickup", pickup.at);
    for (const CoverRules& cover : rules_.covers) expect_way("cover point", cover.at);
    for (const TriggerRules& trigger : mission.triggers) {
      const std::set<int> islands = IslandsWithin(trigger.bounds);
      if (std::ranges::any_of(islands, [&](int island) { return in_play_[island]; })) continue;
      Report("%s: the trigger at %s cannot be reached from any spawn", trigger.origin,
             Text(trigger.bounds.base));
    }
  }

  // A perch is raised ground with a parapet to shoot over. A bare roof is only scenery.
  void PerchesOutOfReach() {
    std::map<int, Vec3> perches;
    for (const CoverSpot& spot : model_.covers.spots()) {
      const int island = IslandOf(spot.hide);
      if (in_play_[island] || marked_.contains(island) || perches.contains(island)) continue;
      if (spot.kind == CoverKind::kLow && OverlooksPlay(spot))
        perches.emplace(island, spot.hide.position);
    }
    for (const auto& [island, at] : perches) {
      Report("the perch at %s (island %d, %.0f m2) has cover and a view, but cannot be reached",
             Text(at), island, level_.islands()[island].area);
    }
  }

  bool OverlooksPlay(const CoverSpot& spot) const {
    constexpr float kViewMeters = 25;
    constexpr float kLeastRiseMeters = 1.5F;
    const Vec3 eye = Raised(spot.hide.position, kBakedEyeMeters);
    const Terrain& terrain = level_.terrain();
    bool overlooks = false;
    terrain.grid().ForEachNear(Flat(eye), kViewMeters, [&](const auto& near) {
      const NavPoint point = terrain[near.id].at;
      const bool is_ahead = Dot(Normalized(Flat(point.position - eye)), spot.facing) > 0.7F;
      if (overlooks || !is_ahead || !in_play_[IslandOf(point)]) return;
      overlooks = spot.hide.position.y - point.position.y > kLeastRiseMeters &&
                  !level_.bvh().Occluded(eye, Raised(point.position, kBakedHeadMeters));
    });
    return overlooks;
  }

  void Traps() {
    for (const Link& link : model_.links) {
      const int from = IslandOf(link.from);
      if (!in_play_[from] || reach_.Leads(IslandOf(link.to), from)) continue;
      Report("%s: the link '%s' from %s is a one-way trap: there is no way back from %s",
             link.rules.from.origin, link.rules.name, Text(link.from.position),
             Text(link.to.position));
    }
  }

  void DeadLinks() {
    std::set<std::string> classes;
    for (const Start& start : starts_)
      classes.insert(rules_.archetypes[start.spawn->archetype].character_class);
    for (size_t i = 0; i < model_.links.size(); ++i) {
      const Link& link = model_.links[i];
      if (link.passage != i || link.rules.name.empty()) continue;
      const char* cause = CauseOfDeath(link, classes);
      if (cause == nullptr) continue;
      Report("%s: the link '%s' from %s to %s is dead: %s", link.rules.from.origin, link.rules.name,
             Text(link.from.position), Text(link.to.position), cause);
    }
  }

  // Why the link is useless, or null if it is of use.
  const char* CauseOfDeath(const Link& link, const std::set<std::string>& classes) const {
    constexpr float kShortestMeters = 0.3F;
    if (Distance(link.from.position, link.to.position) < kShortestMeters)
      return "both ends snap to the same ground";
    if (!in_play_[IslandOf(link.from)] && !(link.rules.both_ways && in_play_[IslandOf(link.to)]))
      return "its start cannot be reached from any spawn";
    const std::vector<std::string>& allowed = link.rules.character_classes;
    const auto spawns = [&](const std::string& name) { return classes.contains(name); };
    if (!allowed.empty() && !classes.empty() && std::ranges::none_of(allowed, spawns))
      return "no spawn has a character class that may use it";
    if (!link.rules.seconds && CanWalkStraight(level_.navmesh(), link.from, link.to.position, {}))
      return "nothing is in the way, so its ends can be walked between";
    return nullptr;
  }

  void BareZones() {
    for (const ZoneRules& zone : rules_.zones) {
      if (zone.no_cover || !zone.follow.empty()) continue;
      bool has_cover = false;
      model_.covers.grid().ForEachNear(
          Flat(zone.shape.base), zone.shape.radius_meters, [&](const auto& near) {
            has_cover = has_cover || zone.shape.Contains(model_.covers[near.id].hide.position);
          });
      if (has_cover) continue;
      Report("%s: the zone '%s' at %s has no cover; if that is meant, list it under no_cover",
             zone.origin, zone.name, Text(zone.shape.base));
    }
  }

  void DeadTriggers() {
    for (const TriggerRules& trigger : rules_.mission.triggers) {
      const std::string& who = trigger.who;
      if (who == "anyone" || who == kPlayersGroup || FactionNamed(rules_, who).ok() ||
          SpawnOwning(rules_, who) != nullptr)
        continue;
      Report(
          "%s: '%s' is no faction or spawn, so only someone who is given that name can set it off",
          trigger.origin, who);
    }
  }

  const Model& model_;
  const Rules& rules_;
  const Level& level_;
  IslandReach reach_;
  std::vector<Start> starts_;
  std::vector<bool> in_play_;  // By island: whether some spawn leads there.
  std::set<int> marked_;       // Islands whose markup has been reported.
  std::vector<std::string> faults_;
  size_t found_ = 0;  // Faults found by the check that is running.
};

}  // namespace

std::vector<std::string> FindDesignFaults(const Model& model) {
  return DesignReview(model).Faults();
}

}  // namespace enfilade
