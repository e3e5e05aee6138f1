#include "core/mind/faction/dispatch.h"

#include <algorithm>

namespace enfilade {
namespace {

// Posts round something that is guarded, and how far a guard strays from it in a fight.
constexpr float kGuardSpreadMeters = 8;
constexpr float kGuardLeashMeters = 15;
constexpr float kRallySpreadMeters = 6;
// A way is given as one area at a time, about this far ahead.
constexpr float kViaAheadMeters = 28;
constexpr float kViaReachedMeters = 10;
// A smaller detour is not worth leaving the shortest way for.
constexpr float kWorthADetourMeters = 3;
constexpr size_t kFewestForTwoWays = 4;
constexpr float kSecondWayToll = 2;
// Once an attack is launched, those who come later go straight in for this long.
constexpr float kAssaultSeconds = 12;

class Dispatcher {
 public:
  Dispatcher(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
             std::span<const Subordinate* const> crew, Commander& commander)
      : view_(view),
        map_(map),
        job_(job),
        crew_(crew),
        commander_(commander),
        plans_(view.settings().kind == CommanderKind::kStandard),
        setup_(job.objective == kNoObjective ? nullptr
                                             : &view.known.objectives[job.objective].setup) {}

  void Run() {
    for (const Subordinate* member : crew_)
      meters_.push_back(MetersTo(view_, job_, member->at.position));
    FindWays();
    const NavPoint goal = GroundOfJob();
    const Vec3 watch = EnemyApproach();
    const bool gathers = IsGathering();
    const size_t nearest = std::ranges::min_element(meters_) - meters_.begin();
    for (size_t i = 0; i < crew_.size(); ++i) {
      const Subordinate& member = *crew_[i];
      CommanderOrder& order = commander_.orders[member.slot];
      const NavPoint rally = order.gathers ? order.goal : NavPoint();
      if (ways_.size() < 2) {
        order.way = 0;
      } else if (order.tick == view_.now) {
        order.way = i % 2;
      }
      order.goal = goal;
      order.watch = watch;
      order.follows = job_.job == Job::kEscort ? job_.carrier : kNoSlot;
      order.urgent = job_.urgent;
      order.gathers = false;
      SayWhereToStand(member, i == nearest, order);
      if (gathers) SayWhereToGather(member, rally, order);
      if (job_.job == Job::kDeliver) SayWhetherToWait(member, order);
      order.via = order.gathers ? NavPoint() : NextVia(member, order);
    }
  }

 private:
  bool IsOfKind(ObjectiveKind kind) const { return setup_ != nullptr && setup_->kind == kind; }
  const WaysTo& WaysOf(const CommanderOrder& order) const {
    return ways_.empty() ? job_.ways : ways_[order.way];
  }

  // A prop stands on its own objective, and nobody can stand there too.
  NavPoint GroundOfJob() const {
    constexpr float kSnapMeters = 3;
    const std::optional<NavPoint> ground = view_.level.navmesh().Nearest(job_.at, kSnapMeters);
    if (ground && !view_.known.overlay.IsShut(ground->poly)) return *ground;
    std::pair<float, PointId> nearest(kInfinity, kNoPoint);
    const Terrain& terrain = view_.level.terrain();
    terrain.grid().ForEachNear(Flat(job_.at), kGuardLeashMeters, [&](const PointGrid::Point& near) {
      const NavPoint at = terrain[near.id].at;
      if (view_.known.overlay.IsShut(at.poly)) return;
      nearest = std::min(nearest, std::pair(Distance(at.position, job_.at), near.id));
    });
    return nearest.second != kNoPoint ? terrain[nearest.second].at
                                      : view_.graph[job_.ways.reached.front()].middle;
  }

  // The safest way; and for a large attack a second, which keeps off the first.
  void FindWays() {
    if (!plans_ || (job_.urgent && job_.job != Job::kDeliver)) return;
    float cost = view_.settings().danger_cost;
    if (job_.job == Job::kDeliver) cost *= 2;
    if (job_.job == Job::kAttack && IsOfKind(ObjectiveKind::kCarry)) cost *= 1;
    std::vector<float> tolls(view_.graph.size());
    for (AreaId area = 0; area < tolls.size(); ++area)
      tolls[area] = cost * (map_.danger[area] + 0.5F * view_.graph[area].exposure);
    const AreaId goal = job_.ways.reached.front();
    ways_.push_back(view_.graph.FindWaysTo(goal, tolls));
    if (job_.job != Job::kAttack || crew_.size() < kFewestForTwoWays || job_.enemies < 1) return;

    const WaysTo& first = ways_.front();
    for (AreaId area = view_.AreaNear(crew_.front()->at.position); first[area].next != kNoArea;
         area = first[area].next) {
      if (first[area].meters < 1.5F * view_.settings().gather_meters) tolls[area] += kSecondWayToll;
    }
    ways_.push_back(view_.graph.FindWaysTo(goal, tolls));
  }

  // The farthest place on the enemy's way there that can be seen from the job, within a fair range.
  Vec3 EnemyApproach() const {
    constexpr float kWatchedMeters = 40;
    AreaId from = view_.AreaNear(view_.enemy_base.position);
    float most = 0.5F;
    for (const AreaId area : job_.ways.reached) {
      if (job_.ways[area].meters > kGuardLeashMeters && map_.enemies[area] > most)
        most = map_.enemies[from = area];
    }
    Vec3 place = view_.enemy_base.position;
    for (AreaId area = from; job_.ways[area].next != kNoArea; area = job_.ways[area].next) {
      place = view_.graph[area].middle.position;
      if (job_.ways[area].meters < kWatchedMeters &&
          !view_.level.bvh().Occluded(Raised(job_.at, kBakedEyeMeters),
                                      Raised(place, kBakedHeadMeters)))
        break;
    }
    return place;
  }

  // Attackers wait short of a guarded objective, while others are about to join them.
  bool IsGathering() {
    if (!plans_ || job_.job != Job::kAttack) return false;
    const CommanderRules& settings = view_.settings();
    Assault& assault = commander_.assaults[job_.objective];
    float there = 0;
    float coming = 0;
    for (size_t i = 0; i < crew_.size(); ++i) {
      const float seconds = (meters_[i] - settings.gather_meters) / crew_[i]->run_speed;
      there += seconds < 2 ? 1 : 0;
      coming += seconds < 2 + settings.gather_seconds ? 1 : 0;
    }
    const bool is_under_way = view_.SecondsSince(assault.launched_tick) < kAssaultSeconds ||
                              std::ranges::min(meters_) < settings.gather_meters / 2;
    if (there == 0 || is_under_way || job_.urgent) {
      assault.gathering_since = kNever;
      return false;
    }
    assault.gathering_since = std::min(assault.gathering_since, view_.now);
    const float gain = ChanceOfSuccess(view_, job_, coming) - ChanceOfSuccess(view_, job_, there);
    if (gain > 0.1F && view_.SecondsSince(assault.gathering_since) < settings.gather_seconds)
      return true;
    assault = {.launched_tick = view_.now};
    return false;
  }

  void SayWhereToStand(const Subordinate& member, bool is_nearest, CommanderOrder& order) const {
    const bool attacks = job_.job == Job::kAttack;
    const Cylinder guarded{Raised(job_.at, -2), kGuardLeashMeters, 6};
    Cylinder leash;
    order.works = attacks && (IsOfKind(ObjectiveKind::kDestroy) ||
                              (IsOfKind(ObjectiveKind::kUse) && is_nearest));
    order.spread_meters = kGuardSpreadMeters;
    if (IsOfKind(ObjectiveKind::kHold)) {
      order.spread_meters = setup_->area.radius_meters;
      leash = job_.pressing ? setup_->area : guarded;
      leash.radius_meters = std::max(leash.radius_meters, setup_->area.radius_meters);
    } else if (order.works || job_.job == Job::kFetch ||
               (attacks && IsOfKind(ObjectiveKind::kCarry)) ||
               (job_.job == Job::kDeliver && job_.urgent)) {
      order.spread_meters = 0;
    } else if (job_.job == Job::kDefend || job_.job == Job::kDeliver || attacks) {
      leash = guarded;
    }
    // A leash holds only one who is there already.
    const float slack_meters = order.leash.radius_meters > 0 ? 2 : 0;
    order.leash = leash.Contains(member.at.position, -slack_meters) ? leash : Cylinder();
  }

  // It keeps the place that it has been given, or else takes the last on its way that is far
  // enough.
  void SayWhereToGather(const Subordinate& member, NavPoint rally, CommanderOrder& order) const {
    const WaysTo& ways = WaysOf(order);
    const float least_meters = 0.8F * view_.settings().gather_meters;
    const AreaId own = view_.AreaNear(member.at.position);
    AreaId area = own;
    while (ways[area].next != kNoArea && job_.ways[ways[area].next].meters > least_meters)
      area = ways[area].next;
    if (ways[own].meters - ways[area].meters > kViaAheadMeters) return;
    if (rally.poly == kNoPoly) rally = area == own ? member.at : view_.graph[area].middle;
    order.goal = rally;
    order.watch = job_.at;
    order.spread_meters = kRallySpreadMeters;
    order.gathers = true;
    order.works = false;
  }

  // One who is escorted does not lead the way, nor walk into a fight.
  void SayWhetherToWait(const Subordinate& member, CommanderOrder& order) const {
    constexpr float kEscortedMeters = 15;
    constexpr float kLastDashMeters = 15;
    constexpr float kMostEnemiesAhead = 0.5F;
    if (!IsOfKind(ObjectiveKind::kEscort) || view_.members.size() < 2 ||
        meters_.front() < kLastDashMeters ||
        view_.seconds_left < meters_.front() / member.run_speed + 10)
      return;
    const bool is_escorted = std::ranges::any_of(view_.members, [&](const Subordinate& other) {
      return other.slot != member.slot &&
             Distance(other.at.position, member.at.position) < kEscortedMeters;
    });
    const AreaId next = WaysOf(order)[view_.AreaNear(member.at.position)].next;
    if (is_escorted && (next == kNoArea || map_.enemies[next] < kMostEnemiesAhead)) return;
    order.goal = member.at;
    order.spread_meters = kRallySpreadMeters;
    order.gathers = true;
    order.urgent = false;
  }

  NavPoint NextVia(const Subordinate& member, const CommanderOrder& order) const {
    if (ways_.empty()) return {};
    const WaysTo& ways = WaysOf(order);
    const AreaId own = view_.AreaNear(member.at.position);
    const bool still_serves =
        order.via.poly != kNoPoly && order.tick != view_.now &&
        Distance(order.via.position, member.at.position) > kViaReachedMeters &&
        ways[view_.AreaNear(order.via.position)].cost < ways[own].cost;
    if (still_serves) return order.via;
    if (!(ways[own].meters > job_.ways[own].meters + kWorthADetourMeters)) return {};
    AreaId area = own;
    while (ways[area].next != kNoArea && ways[own].meters - ways[area].meters < kViaAheadMeters &&
           (area == own || ways[ways[area].next].next != kNoArea))
      area = ways[area].next;
    const NavPoint via = view_.graph[area].middle;
    return ways[area].next == kNoArea || view_.known.overlay.IsShut(via.poly) ? NavPoint() : via;
  }

  const CommanderView& view_;
  const InfluenceMap& map_;
  const OpenJob& job_;
  std::span<const Subordinate* const> crew_;
  Commander& commander_;
  const bool plans_;                   // The yardsticks send everyone straight there.
  const ObjectiveSetup* const setup_;  // Null for a hunt.
  std::vector<float> meters_;          // For each of the crew, to the job.
  std::vector<WaysTo> ways_;           // Empty if they take the shortest.
};

}  // namespace

void Dispatch(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
              std::span<const Subordinate* const> crew, Commander& commander) {
  if (!crew.empty()) Dispatcher(view, map, job, crew, commander).Run();
}

}  // namespace enfilade
