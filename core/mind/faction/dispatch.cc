#include "core/mind/faction/dispatch.h"

#include <algorithm>

#include "core/mind/faction/gathering.h"

namespace enfilade {
namespace {

// Posts round something that is guarded, and how far a guard strays from it in a fight.
constexpr float kGuardSpreadMeters = 10;
constexpr float kGuardLeashMeters = 35;
constexpr float kRallySpreadMeters = 6;
// A soldier has set out once it is this much nearer to the job than its home is.
constexpr float kNearHomeMeters = 22;
// A way is given as one place at a time, about this far ahead.
constexpr float kViaAheadMeters = 16;
constexpr float kViaReachedMeters = 7;
// Raiders and their like go abreast, so that all their guns bear on what they meet.
constexpr float kAbreastSpacingMeters = 4;
constexpr float kWidestFrontMeters = 24;
// A smaller detour is not worth leaving the shortest way for.
constexpr float kWorthADetourMeters = 3;
constexpr size_t kFewestForTwoWays = 6;
constexpr float kSecondWayToll = 2;
constexpr float kSecondWayMeters = 45;
constexpr float kWorkersDashMeters = 30;
constexpr float kClearEnemies = 2;
constexpr float kStepInMeters = 20;
constexpr float kCloseGroundExposure = 0.35F;
constexpr float kOddsToPressOn = 1.5F;  // So many more friends than enemies.
constexpr float kWaryDanger = 0.3F;

Cylinder LeashRound(Vec3 place) {
  constexpr float kSlopeMeters = 3;
  return {Raised(place, -kSlopeMeters), kGuardLeashMeters, 2 * kSlopeMeters};
}

class Dispatcher {
 public:
  Dispatcher(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
             std::span<const Subordinate* const> crew, Commander& commander)
      : view_(view),
        map_(map),
        job_(job),
        commander_(commander),
        plans_(view.settings().kind == CommanderKind::kStandard),
        setup_(job.objective == kNoObjective ? nullptr
                                             : &view.known.objectives[job.objective].setup) {
    for (const Subordinate* soldier : crew)
      crew_.push_back({soldier, MetersTo(view, job, soldier->at.position)});
  }

  void Run() {
    FindWays();
    const NavPoint goal = GroundAt(job_.at);
    const Vec3 watch = EnemyApproach();
    const bool may_wait = plans_ && job_.job == Job::kAttack;
    const float front_meters =
        may_wait ? HoldBackTheFront(view_, map_, job_, crew_, commander_.assaults[job_.objective])
                 : 0;
    const std::optional<Vec3> home =
        may_wait ? HoldBackTheNextWave(view_, map_, job_, crew_, commander_) : std::nullopt;
    const CrewMember* worker = &ChooseWorker();
    for (size_t i = 0; i < crew_.size(); ++i) {
      const Subordinate& soldier = *crew_[i].soldier;
      CommanderOrder& order = commander_.orders[soldier.slot];
      const NavPoint rally = order.gathers ? order.goal : soldier.at;
      if (ways_.size() < 2 || order.tick == view_.now) order.way = ways_.size() < 2 ? 0 : i % 2;
      order.goal = goal;
      order.watch = watch;
      order.follows = job_.job == Job::kEscort ? job_.carrier : kNoSlot;
      order.urgent = job_.urgent;
      order.gathers = false;
      Cylinder leash = SayWhereToStand(&crew_[i] == worker, order);
      if (home && crew_[i].meters > MetersTo(view_, job_, *home) - kNearHomeMeters) {
        SayToWait(GroundAt(*home), order);
        leash = LeashRound(*home);
      } else if (crew_[i].meters < front_meters || MustWaitForEscort(crew_[i])) {
        SayToWait(rally, order);
        leash = {};
      }
      order.urgent = order.urgent || (!order.gathers && ShouldPressOn(crew_[i], order));
      order.wary = plans_ && !IsOfKind(ObjectiveKind::kHold) &&
                   map_.danger[view_.AreaNear(soldier.at.position)] > kWaryDanger;
      // A leash holds only one who is there already.
      const float slack_meters = order.leash.radius_meters > 0 ? 2 : 0;
      order.leash = leash.Contains(soldier.at.position, -slack_meters) ? leash : Cylinder();
      order.via = order.gathers ? NavPoint() : NextVia(soldier, order, MetersAside(i));
    }
  }

 private:
  bool IsOfKind(ObjectiveKind kind) const { return setup_ != nullptr && setup_->kind == kind; }
  const WaysTo& WaysOf(const CommanderOrder& order) const {
    return ways_.empty() ? job_.ways : ways_[order.way];
  }

  // A prop stands on its own objective, and nobody can stand there too.
  NavPoint GroundAt(Vec3 place) const {
    constexpr float kSnapMeters = 3;
    constexpr float kBesideMeters = 15;
    const std::optional<NavPoint> ground = view_.level.navmesh().Nearest(place, kSnapMeters);
    if (ground && !view_.known.overlay.IsShut(ground->poly)) return *ground;
    std::pair<float, PointId> nearest(kInfinity, kNoPoint);
    const Terrain& terrain = view_.level.terrain();
    terrain.grid().ForEachNear(Flat(place), kBesideMeters, [&](const PointGrid::Point& near) {
      const NavPoint at = terrain[near.id].at;
      if (view_.known.overlay.IsShut(at.poly)) return;
      nearest = std::min(nearest, std::pair(Distance(at.position, place), near.id));
    });
    return nearest.second != kNoPoint ? terrain[nearest.second].at
                                      : view_.graph[view_.AreaNear(place)].middle;
  }

  // The safest way; and for a large attack on a place, a second that keeps off the first.
  void FindWays() {
    const bool delivers = job_.job == Job::kDeliver;
    const bool has_time = delivers || (job_.job == Job::kAttack && !job_.urgent);
    if (!plans_ || !has_time) return;
    // One who will respawn loses more by going round than by dying.
    const float cost = delivers || !view_.respawning ? view_.settings().danger_cost : 0;
    std::vector<float> tolls(view_.graph.size());
    for (AreaId area = 0; area < tolls.size(); ++area)
      tolls[area] = cost * (map_.danger[area] + view_.graph[area].exposure);
    const AreaId goal = job_.ways.reached.front();
    ways_.push_back(view_.graph.FindWaysTo(goal, tolls));
    if (IsOfKind(ObjectiveKind::kCarry) || crew_.size() < kFewestForTwoWays || job_.enemies < 1)
      return;

    const WaysTo& first = ways_.front();
    for (AreaId area = view_.AreaNear(crew_.front().soldier->at.position);
         first[area].next != kNoArea; area = first[area].next) {
      if (first[area].meters < kSecondWayMeters) tolls[area] += kSecondWayToll;
    }
    ways_.push_back(view_.graph.FindWaysTo(goal, tolls));
  }

  // The farthest place on the enemy's way there that can be seen from the job, within a fair range.
  Vec3 EnemyApproach() const {
    constexpr float kArrivedMeters = 15;
    constexpr float kWatchedMeters = 40;
    AreaId from = view_.AreaNear(view_.enemy_base.position);
    float most = 0.5F;
    for (const AreaId area : job_.ways.reached) {
      if (job_.ways[area].meters <= kArrivedMeters || map_.enemies[area] <= most) continue;
      most = map_.enemies[area];
      from = area;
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

  // The one to use the objective. It keeps that task, or two who arrive together would take turns
  // and neither would finish.
  const CrewMember& ChooseWorker() const {
    constexpr float kHeadStartMeters = 5;
    return *std::ranges::min_element(crew_, {}, [&](const CrewMember& member) {
      return member.meters - (commander_.orders[member.soldier->slot].works ? kHeadStartMeters : 0);
    });
  }

  // Returns the ground that it should fight from, once it is there.
  Cylinder SayWhereToStand(bool is_worker, CommanderOrder& order) const {
    const bool attacks = job_.job == Job::kAttack;
    order.works = attacks && (IsOfKind(ObjectiveKind::kDestroy) ||
                              (IsOfKind(ObjectiveKind::kUse) && is_worker));
    if (IsOfKind(ObjectiveKind::kHold)) {
      order.spread_meters = setup_->area.radius_meters;
      const bool is_wide = setup_->area.radius_meters > kGuardLeashMeters;
      return job_.pressing || is_wide ? setup_->area : LeashRound(job_.at);
    }
    const bool must_touch = order.works || job_.job == Job::kFetch ||
                            (attacks && IsOfKind(ObjectiveKind::kCarry)) ||
                            (job_.job == Job::kDeliver && job_.urgent);
    order.spread_meters = must_touch ? 0 : kGuardSpreadMeters;
    const bool guards = job_.job == Job::kDefend || job_.job == Job::kDeliver || attacks;
    return guards && !must_touch ? LeashRound(job_.at) : Cylinder();
  }

  // Whether to run past a fight. In the open that only gets a soldier killed.
  bool ShouldPressOn(const CrewMember& member, const CommanderOrder& order) const {
    const float enemies_there = map_.enemies[job_.ways.reached.front()];
    // With the place itself nearly clear, the one who works it leaves the fight to the others.
    if (IsOfKind(ObjectiveKind::kUse))
      return order.works && member.meters < kWorkersDashMeters && enemies_there < kClearEnemies;
    if (!plans_ || !IsOfKind(ObjectiveKind::kHold) || !job_.pressing) return false;
    const AreaId here = view_.AreaNear(member.soldier->at.position);
    if (member.meters < kStepInMeters && enemies_there < map_.friends[here]) return true;
    return view_.graph[here].exposure < kCloseGroundExposure &&
           map_.friends[here] > map_.enemies[here] + kOddsToPressOn;
  }

  // It faces the way on.
  void SayToWait(NavPoint place, CommanderOrder& order) const {
    constexpr int kAreasAhead = 3;
    const WaysTo& ways = WaysOf(order);
    AreaId ahead = view_.AreaNear(place.position);
    for (int step = 0; step < kAreasAhead && ways[ahead].next != kNoArea; ++step)
      ahead = ways[ahead].next;
    order.goal = place;
    order.watch = view_.graph[ahead].middle.position;
    order.spread_meters = kRallySpreadMeters;
    order.gathers = true;
    order.urgent = order.works = false;
  }

  // One who is escorted does not go on alone, nor walk into a fight.
  bool MustWaitForEscort(const CrewMember& member) const {
    constexpr float kEscortedMeters = 15;
    constexpr float kLastDashMeters = 15;
    constexpr float kSpareSeconds = 10;
    constexpr float kMostEnemiesAhead = 0.5F;
    const Subordinate& soldier = *member.soldier;
    if (job_.job != Job::kDeliver || !IsOfKind(ObjectiveKind::kEscort) ||
        view_.members.size() < 2 || member.meters < kLastDashMeters ||
        view_.seconds_left < member.meters / soldier.run_speed + kSpareSeconds)
      return false;
    const bool is_escorted = std::ranges::any_of(view_.members, [&](const Subordinate& other) {
      return other.slot != soldier.slot &&
             Distance(other.at.position, soldier.at.position) < kEscortedMeters;
    });
    const AreaId next = job_.ways[view_.AreaNear(soldier.at.position)].next;
    return !is_escorted || (next != kNoArea && map_.enemies[next] > kMostEnemiesAhead);
  }

  float MetersAside(size_t place_in_crew) const {
    if (!IsOfKind(ObjectiveKind::kCarry)) return 0;
    const auto gaps = static_cast<float>(crew_.size() - 1);
    return (static_cast<float>(place_in_crew) - gaps / 2) *
           std::min(kAbreastSpacingMeters, kWidestFrontMeters / std::max(gaps, 1.0F));
  }

  NavPoint NextVia(const Subordinate& soldier, const CommanderOrder& order,
                   float meters_aside) const {
    if (ways_.empty()) return {};
    const WaysTo& ways = WaysOf(order);
    const AreaId own = view_.AreaNear(soldier.at.position);
    const bool still_serves =
        order.via.poly != kNoPoly && order.tick != view_.now &&
        Distance(order.via.position, soldier.at.position) > kViaReachedMeters &&
        ways[view_.AreaNear(order.via.position)].cost < ways[own].cost;
    if (still_serves) return order.via;
    const bool goes_round = ways[own].meters > job_.ways[own].meters + kWorthADetourMeters;
    if (!goes_round && meters_aside == 0) return {};
    AreaId area = own;
    while (ways[area].next != kNoArea && ways[own].meters - ways[area].meters < kViaAheadMeters &&
           (area == own || ways[ways[area].next].next != kNoArea))
      area = ways[area].next;
    const NavPoint middle = view_.graph[area].middle;
    if (ways[area].next == kNoArea || view_.known.overlay.IsShut(middle.poly)) return {};
    const Vec2 across = Perpendicular(Normalized(Flat(middle.position - soldier.at.position)));
    return view_.level.navmesh().Walk(middle, across * meters_aside, view_.known.overlay).end;
  }

  const CommanderView& view_;
  const InfluenceMap& map_;
  const OpenJob& job_;
  Commander& commander_;
  const bool plans_;                   // False for the `nearest` and `none` commanders.
  const ObjectiveSetup* const setup_;  // Null for a hunt.
  std::vector<CrewMember> crew_;
  std::vector<WaysTo> ways_;  // Empty if they take the shortest.
};

}  // namespace

void Dispatch(const CommanderView& view, const InfluenceMap& map, const OpenJob& job,
              std::span<const Subordinate* const> crew, Commander& commander) {
  if (!crew.empty()) Dispatcher(view, map, job, crew, commander).Run();
}

}  // namespace enfilade
