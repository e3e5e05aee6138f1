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
// On a link it cannot fire or turn back, so that time counts for more.
constexpr float kLinkTimeFactor = 1.5F;

// Eagerness is the weight on the A* heuristic. Overstating the time left by a little saves most of
// the search in the open.
constexpr float kEagerness = 1.15F;
// A flood covers a few strides, mostly in view, where a second costs two or more.
constexpr float kFloodEagerness = 2;
// A goal beside an enemy cannot be reached unseen. A patient search would try every hidden way
// first, only to find that out.
constexpr float kAssaultEagerness = 3;
constexpr float kBesideEnemyMeters = 8;
// And the longer it has tried, the less patient it gets.
constexpr int kExpansionsPerDoubling = 24;
constexpr float kMostEagerness = 24;
// On a trip this short between two places in view, the way between is taken to be in view too.
constexpr float kShortTripMeters = 20;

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
  float eagerness = is_flood ? kFloodEagerness : (assault ? kAssaultEagerness : kEagerness);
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
                                                  float choke_toll, float haste) {
  Query query{.soldier = soldier, .danger = danger, .goal = to, .choke_toll = choke_toll};
  query.eagerness *= haste;
  Start(query, from);
  if (Distance(soldier.position(), query.goal_position) < kShortTripMeters) {
    const float risk = std::min(reached_.front().risk, danger.RiskAt(to));
    query.eagerness += 2 * soldier.behavior.risk_cost * risk;
  }
  do {
    const bool impatient = query.assault && query.eagerness < kMostEagerness;
    query.most_expansions = impatient ? expansions_ + kExpansionsPerDoubling : most_expansions;
    ExpandToGoal(query);
    query.eagerness = std::min(2 * query.eagerness, kMostEagerness);
  } while (Find(to) == nullptr && !open_.empty() && expansions_ < most_expansions);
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

bool TacticalSearch::HasMet(PointId point) const {
  const uint32_t index = index_by_point_[point];
  return index < reached_.size() && reached_[index].point == point;
}

const ReachedPoint* TacticalSearch::Find(PointId point) const {
  if (!HasMet(point)) return nullptr;
  const ReachedPoint& reached = reached_[index_by_point_[point]];
  return reached.settled ? &reached : nullptr;
}

// Adds up to four points that the search has not met before, with their risks and tolls.
void TacticalSearch::Meet(const Query& query, std::span<const PointId> points) {
  const Terrain& terrain = query.soldier.terrain();
  const auto at = [&](size_t lane) { return points[std::min(lane, points.size() - 1)]; };
  const GroundDanger ground = query.danger.Assess({at(0), at(1), at(2), at(3)});
  const Float4 reach_toll = Splat(query.is_flood ? kInfinity : kEnemyReachToll);
  const Float4 lane_toll = ground.in_lane ? Splat(query.behavior.lane_crossing_cost) : Splat(0);
  const Float4 tolls =
      ground.nearest_threat_meters < query.keep_off_meters ? reach_toll : lane_toll;
  for (size_t lane = 0; lane < points.size(); ++lane) {
    const TacticalPoint& point = terrain[points[lane]];
    PrefetchLine(terrain.EdgesOf(points[lane]).data());
    const bool barred = query.fenced && !query.soldier.zone->Contains(point.at.position);
    const float choke_toll = query.choke_toll * static_cast<float>(point.choke) * (1.0F / 255);
    index_by_point_[points[lane]] = reached_.size();
    reached_.push_back({.point = points[lane],
                        .risk = ground.risk[lane],
                        .toll = barred ? kInfinity : tolls[lane] + choke_toll});
  }
}

void TacticalSearch::Start(const Query& query, PointId from) {
  index_by_point_.resize(query.soldier.terrain().size());
  reached_.clear();
  // A rare long search does not keep its memory.
  constexpr size_t kUsualPoints = 1024;
  if (reached_.capacity() > kUsualPoints) reached_.shrink_to_fit();
  expansions_ = 0;
  Meet(query, {&from, 1});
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

void TacticalSearch::Expand(const Query& query, int index) {
  const std::span<const TacticalEdge> edges =
      query.soldier.terrain().EdgesOf(reached_[index].point);
  FixedVector<PointId, 4> unmet;
  for (const TacticalEdge& edge : edges) {
    if (HasMet(edge.to)) continue;
    unmet.push_back(edge.to);
    if (!unmet.full()) continue;
    Meet(query, unmet);
    unmet.clear();
  }
  if (!unmet.empty()) Meet(query, unmet);
  for (const TacticalEdge& edge : edges) Relax(query, index, edge);

  const Soldier& soldier = query.soldier;
  for (const LinkEdge& edge : soldier.context.ai.link_edges.From(reached_[index].point)) {
    const Link& link = soldier.context.links[edge.link];
    if (!soldier.MayTake(edge.link) ||
        !soldier.MayGoToIsland(soldier.navmesh().IslandOf(link.to.poly)))
      continue;
    if (!HasMet(edge.to)) Meet(query, {&edge.to, 1});
    const float meters = kLinkTimeFactor * link.seconds / query.seconds_per_meter;
    Relax(query, index, {edge.to, edge.walk_meters + meters}, edge.link);
  }
}

void TacticalSearch::ExpandToGoal(const Query& query) {
  Reopen(query);
  while (!open_.empty() && expansions_ < query.most_expansions) {
    std::ranges::pop_heap(open_, std::greater());
    const auto index = static_cast<int>(open_.back() & UINT32_MAX);
    open_.pop_back();
    if (reached_[index].settled) continue;
    reached_[index].settled = true;
    ++expansions_;
    Expand(query, index);
    if (reached_[index].point == query.goal) return;
  }
}

[[gnu::always_inline]] inline void TacticalSearch::Relax(const Query& query, int from_index,
                                                         const TacticalEdge& edge, LinkId link) {
  const auto to_index = static_cast<int>(index_by_point_[edge.to]);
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
  if (link == kNoLink && !soldier.faction.overlay.shut.empty() &&
      !soldier.CanWalk(terrain[from.point].at, terrain[edge.to].at.position))
    return;

  to.previous = from_index;
  to.link = link;
  to.cost_seconds = cost;
  to.meters = from.meters + edge.meters;
  to.aim = Clamp(from.aim + seconds * (to.risk > 0 ? 1 : -kAimFadePerSecond), 0, kMostAim);
  Open(query, to_index);
}

}  // namespace enfilade
