// A* over the ends of links. A walk between two is first taken to be straight, and is searched for
// only once even that guess makes it the most promising step.
#include "core/level/link_search.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "core/level/nav/funnel.h"

namespace enfilade {
namespace {

// After this much work, the search settles for the best way that it has.
constexpr int kExpansionsForShortcuts = 4000;
constexpr int kExpansionsForAnyWay = 200'000;

class LinkPlanner {
 public:
  LinkPlanner(const LinkQuery& query, RouteSearch& search)
      : query_(query),
        navmesh_(query.level.navmesh()),
        search_(search),
        origin_(query.links.size()),
        previous_(origin_, kUnreached) {}

  LinkPlan Plan() {
    Arrive(origin_, 0);
    while (!open_.empty() && open_.top().estimate < best_meters_ &&
           plan_.expansions <
               (best_meters_ < kInfinity ? kExpansionsForShortcuts : kExpansionsForAnyWay)) {
      const Lead lead = open_.top();
      open_.pop();
      if (previous_[lead.link] != kUnreached) continue;
      if (lead.walked) {
        previous_[lead.link] = lead.after;
        Arrive(lead.link, lead.meters + query_.meters_of(lead.link));
      } else {
        const float walk = WalkMeters(EndOf(lead.after), query_.links[lead.link].from);
        Offer(lead.after, lead.link, lead.meters, walk, true);
      }
    }
    for (uint32_t link = best_last_; link != origin_; link = previous_[link])
      plan_.links.push_back(link);
    std::ranges::reverse(plan_.links);
    return plan_;
  }

 private:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  struct Lead {
    float estimate;
    uint32_t link;
    uint32_t after;
    bool walked;
    float meters;  // To the start of `link` once walked, and until then to the end of `after`.

    bool operator<(const Lead& other) const {
      return std::tie(estimate, link, after) > std::tie(other.estimate, other.link, other.after);
    }
  };

  NavPoint EndOf(uint32_t link) const {
    return link == origin_ ? query_.from : query_.links[link].to;
  }

  float WalkMeters(NavPoint from, NavPoint to) {
    const Route route = search_.Find(from, to, query_.overlay, kExpansionsForAnyWay);
    plan_.expansions += 1 + route.expansions;
    if (route.status != RouteStatus::kComplete) return kInfinity;
    return PathLength(StraightPath(navmesh_, route.polys, from.position, to.position));
  }

  void Offer(uint32_t after, uint32_t link, float meters, float walk_meters, bool walked) {
    const float estimate = meters + walk_meters + query_.meters_of(link) +
                           Distance(EndOf(link).position, query_.to.position);
    if (estimate < best_meters_)
      open_.push({estimate, link, after, walked, walked ? meters + walk_meters : meters});
  }

  void Arrive(uint32_t after, float meters) {
    const NavPoint here = EndOf(after);
    if (const float whole = meters + WalkMeters(here, query_.to); whole < best_meters_) {
      best_meters_ = whole;
      best_last_ = after;
    }
    for (uint32_t id = 0; id < origin_; ++id) {
      const Link& link = query_.links[id];
      const float straight = Distance(here.position, link.from.position);
      if (meters + straight + Distance(link.to.position, query_.to.position) < best_meters_ &&
          previous_[id] == kUnreached &&
          navmesh_.IslandOf(link.from.poly) == navmesh_.IslandOf(here.poly) && LeadsToGoal(link.to))
        Offer(after, id, meters, straight, false);
    }
  }

  bool LeadsToGoal(NavPoint from) {
    const int island = navmesh_.IslandOf(from.poly);
    if (island == navmesh_.IslandOf(query_.to.poly)) return true;
    if (leads_to_goal_.empty())
      leads_to_goal_ = IslandsLeadingTo(query_.level, query_.links, query_.to.poly);
    return leads_to_goal_[island];
  }

  const LinkQuery& query_;
  const Navmesh& navmesh_;
  RouteSearch& search_;
  const uint32_t origin_;  // Stands for the start, in the place of a link.
  std::vector<uint32_t> previous_;
  std::vector<bool> leads_to_goal_;  // By island. Found on first use.
  std::priority_queue<Lead> open_;
  float best_meters_ = kInfinity;
  uint32_t best_last_ = origin_;
  LinkPlan plan_;
};

}  // namespace

LinkPlan PlanLinks(const LinkQuery& query, RouteSearch& search) {
  if (query.links.empty() || query.to.poly == kNoPoly || query.overlay.IsShut(query.to.poly))
    return {};
  return LinkPlanner(query, search).Plan();
}

void AppendLinkedPath(const Level& level, const std::vector<Link>& links,
                      const std::vector<uint32_t>& taken, NavPoint goal, const NavOverlay& overlay,
                      RouteSearch& search, std::vector<Vec3>& points) {
  for (size_t i = 0; i < taken.size(); ++i) {
    const Link& link = links[taken[i]];
    const NavPoint next = i + 1 < taken.size() ? links[taken[i + 1]].from : goal;
    const Route route = search.Find(link.to, next, overlay, kUnlimitedExpansions);
    if (route.status != RouteStatus::kComplete) return;
    points.push_back(link.Path()[1]);
    for (const Vec3 point :
         StraightPath(level.navmesh(), route.polys, link.to.position, next.position))
      points.push_back(point);
  }
}

}  // namespace enfilade
