// Searches the tactical graph for the ways that cost least in time and in danger.
//
// An edge costs its time, plus k * (the risk at both ends) * time * (1 + aim). `aim` is how long
// the enemy has had to settle his sights: it grows with unbroken exposure and fades in hiding, so
// one long dash costs more than several short ones.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/agent/intent.h"
#include "core/mind/navigation/danger.h"

namespace enfilade {

struct ReachedPoint {
  PointId point = kNoPoint;
  int previous = -1;  // An index into the reached points.
  float cost_seconds = kInfinity;
  float meters = 0;
  float aim = 0;
  float risk = 0;
  float toll = 0;  // Extra time, as a share, for a lane or an enemy's reach. Infinite if barred.
  LinkId link = kNoLink;  // By which it came from the previous point, if it did not walk.
  bool settled = false;

  bool is_landing() const { return link != kNoLink; }
};

// One worker's memory for searches. No result depends on an earlier search.
class TacticalSearch {
 public:
  // A flood reaches every point within `most_meters` of travel, inside the soldier's zone and not
  // past an enemy. It spreads only towards the points asked for. One out of reach gives null.
  void BeginFlood(PointId from, float most_meters);
  const ReachedPoint* Reach(const Soldier& soldier, const Danger& danger, PointId point);

  // The points from `from` to `to`, or none if the limit is too low or there is no way.
  // With more `haste` it searches far less, and may miss the safest way.
  std::vector<ReachedPoint> FindWay(const Soldier& soldier, const Danger& danger, PointId from,
                                    PointId to, int most_expansions, float choke_toll,
                                    float haste = 1);

  // The way that the last search found to `point`, or empty if it did not reach it.
  std::vector<ReachedPoint> WayTo(PointId point) const;
  int expansions() const { return expansions_; }

  // Its table by tactical point, for another walk of the graph to use between two searches.
  std::vector<uint32_t>& spare_index() { return index_by_point_; }

 private:
  struct Query;

  const ReachedPoint* Find(PointId point) const;
  void Start(const Query& query, PointId from);
  void Reopen(const Query& query);
  void Open(const Query& query, int index);
  void ExpandToGoal(const Query& query);
  void Expand(const Query& query, int index);
  bool HasMet(PointId point) const;
  void Meet(const Query& query, std::span<const PointId> points);
  void Relax(const Query& query, int from_index, const TacticalEdge& edge, LinkId link = kNoLink);

  std::vector<ReachedPoint> reached_;
  std::vector<uint32_t> index_by_point_;  // Never cleared. A stale entry does not point back.
  std::vector<uint64_t> open_;  // A heap of estimates, each with its index in the low half.
  int expansions_ = 0;
  PointId flood_from_ = kNoPoint;  // Until the flood has started.
  float flood_meters_ = 0;
};

}  // namespace enfilade
