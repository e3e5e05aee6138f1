#include "core/mind/navigation/tactical_search.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>

#include "core/base/system/prefetch.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kMostAim = 5;
constexpr float kAimFadePerSecond = 0.8F;
constexpr float kEnemyReachToll = 15;

// Overstating the time left by a little saves most of the search in the open.
constexpr float kEagerness = 1.15F;
// A goal beside an enemy cannot be reached unseen. A patient search would try every hidden way
// first, only to find that out.
constexpr float kAssaultEagerness = 3;
constexpr float kBesideEnemyMeters = 8;

}  // namespace

struct TacticalSearch::Query {
  const Soldier& soldier;
  const Danger& danger;
  PointId goal = kNoPoint;
  bool is_flood = false;
  float most_meters = kInfinity;
  int most_expansions = std::numeric_limits<int>::max();
  float choke_toll = 0;

  const BehaviorRules& behavior = soldier.behavior;
  float seconds_per_meter = 1 / std::max(soldier.archetype.body.run_speed, 0.1F);
  float keep_off_meters = danger.KeepOffMeters();
  bool fenced = soldier.zone && soldier.zone->Contains(soldier.position());
  Vec3 goal_position = soldier.terrain()[goal].at.position;
  bool assault = danger.NearestThreatMeters(goal_position) < kBesideEnemyMeters;
  // A flood's costs are reused for later goals, so it must not overstate the time left.
  float eagerness = is_flood ? 1 : (assault ? kAssaultEagerness : kEagerness);

  float TollAt(const Vec3& position) const {
    if (fenced && !soldier.zone->Contains(position)) return kInfinity;
    if (danger.NearestThreatMeters(position) < keep_off_meters) {
      return is_flood ? kInfinity : kEnemyReachToll;
    }
    return danger.IsInLane(position) ? behavior.lane_crossing_cost : 0;
  }
};

void TacticalSearch::BeginFlood(PointId from, float most_meters) {
  flood_from_ = from;
  flood_meters_ = most_meters;
}

const ReachedPoint* TacticalSearch::Reach(const Soldier& soldier, const Danger& danger,
                                          PointId point) {
  const Query query{.soldier = soldier,
                    .danger = danger,
                    .goal = point,
                    .is_flood = true,
                    .most_meters = flood_meters_};
  if (flood_from_ != kNoPoint) Start(query, std::exchange(flood_from_, kNoPoint));
  if (Find(point) == nullptr) ExpandToGoal(query);
  return Find(point);
}

std::vector<ReachedPoint> TacticalSearch::FindWay(const Soldier& soldier, const Danger& danger,
                                                  PointId from, PointId to, int most_expansions,
                                                  float choke_toll) {
  const Query query{.soldier = soldier,
                    .danger = danger,
                    .goal = to,
                    .most_expansions = most_expansions,
                    .choke_toll = choke_toll};
  Start(query, from);
  ExpandToGoal(query);
  return WayTo(to);
}

std::vector<ReachedPoint> TacticalSearch::WayTo(PointId point) const {
  std::vector<ReachedPoint> way;
  const ReachedPoint* end = Find(point);
  if (end == nullptr) return way;
  for (way.push_back(*end); way.back().previous >= 0;) way.push_back(reached_[way.back().previous]);
  std::ranges::reverse(way);
  return way;
}

const ReachedPoint* TacticalSearch::Find(PointId point) const {
  const uint32_t index = index_by_point_[point];
  const bool known = index < reached_.size() && reached_[index].point == point;
  return known && reached_[index].settled ? &reached_[index] : nullptr;
}

int TacticalSearch::Touch(const Query& query, PointId point) {
  uint32_t& index = index_by_point_[point];
  if (index >= reached_.size() || reached_[index].point != point) {
    index = reached_.size();
    const TacticalPoint& ground = query.soldier.terrain()[point];
    PrefetchStart(query.soldier.terrain().EdgesOf(point));
    const float toll = query.TollAt(ground.at.position) +
                       query.choke_toll * static_cast<float>(ground.choke) / 255;
    reached_.push_back({.point = point, .risk = query.danger.RiskAt(point), .toll = toll});
  }
  return static_cast<int>(index);
}

void TacticalSearch::Start(const Query& query, PointId from) {
  index_by_point_.resize(query.soldier.terrain().size());
  reached_.clear();
  expansions_ = 0;
  Touch(query, from);
  reached_.front().cost_seconds = 0;
}

// A point from which the goal is out of reach stays shut, until another goal is asked for.
void TacticalSearch::Open(const Query& query, int index) {
  const ReachedPoint& reached = reached_[index];
  const float meters_left =
      Distance(query.soldier.terrain()[reached.point].at.position, query.goal_position);
  if (reached.meters + meters_left > query.most_meters) return;
  const float estimate =
      reached.cost_seconds + query.eagerness * meters_left * query.seconds_per_meter;
  // The bits of floats that are not negative sort as the floats do. Ties go by index.
  open_.push_back(uint64_t{std::bit_cast<uint32_t>(estimate)} << 32 | index);
  std::ranges::push_heap(open_, std::greater());
}

void TacticalSearch::Reopen(const Query& query) {
  open_.clear();
  for (int index = 0; index < reached_.size(); ++index) {
    if (!reached_[index].settled && reached_[index].cost_seconds < kInfinity) Open(query, index);
  }
}

void TacticalSearch::ExpandToGoal(const Query& query) {
  const Terrain& terrain = query.soldier.terrain();
  Reopen(query);
  while (!open_.empty() && expansions_ < query.most_expansions) {
    std::ranges::pop_heap(open_, std::greater());
    const auto index = static_cast<int>(open_.back() & UINT32_MAX);
    open_.pop_back();
    if (reached_[index].settled) continue;
    reached_[index].settled = true;
    ++expansions_;
    const std::span<const TacticalEdge> edges = terrain.EdgesOf(reached_[index].point);
    for (const TacticalEdge& edge : edges) {
      PrefetchLine(&terrain[edge.to]);
      PrefetchLine(&index_by_point_[edge.to]);
    }
    for (const TacticalEdge& edge : edges) Relax(query, index, edge);
    if (reached_[index].point == query.goal) return;
  }
}

void TacticalSearch::Relax(const Query& query, int from_index, const TacticalEdge& edge) {
  const int to_index = Touch(query, edge.to);
  const ReachedPoint& from = reached_[from_index];
  ReachedPoint& to = reached_[to_index];

  const float seconds = edge.meters * query.seconds_per_meter;
  const float risk = from.risk + to.risk;
  const float toll = edge.to == query.goal && !query.is_flood ? 0 : to.toll;
  const float cost =
      from.cost_seconds + seconds * (1 + toll + query.behavior.risk_cost * risk * (1 + from.aim));
  if (!(cost < to.cost_seconds) || to.settled || from.meters + edge.meters > query.most_meters)
    return;

  const Soldier& soldier = query.soldier;
  const Terrain& terrain = soldier.terrain();
  if (!soldier.faction.overlay.shut.empty() &&
      !soldier.CanWalk(terrain[from.point].at, terrain[edge.to].at.position))
    return;

  to.previous = from_index;
  to.cost_seconds = cost;
  to.meters = from.meters + edge.meters;
  to.aim = Clamp(from.aim + seconds * (to.risk > 0 ? 1 : -kAimFadePerSecond), 0, kMostAim);
  Open(query, to_index);
}

}  // namespace enfilade
