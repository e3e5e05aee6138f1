// Which room a squad clears next, by which ways, and which rooms stay clear behind it.

#include <algorithm>

#include "core/mind/rooms/room_route.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

constexpr float kSightingSeconds = 30;
constexpr float kDisturbanceSeconds = 10;
constexpr float kFarthestRoomMeters = 150;
// What it adds to a route that a room on the way has to be cleared as well.
constexpr float kExtraRoomMeters = 12;

// The room or the stairs where the contact is, unless that has been cleared since.
RegionId RoomOfContact(const Soldier& leader, const Contact& contact) {
  const float oldest = contact.track != kNoTrack ? kSightingSeconds : kDisturbanceSeconds;
  if (leader.SecondsSince(contact.tick) > oldest) return kNoRegion;
  const RegionId room = leader.context.level.IndoorRegionAt(contact.position);
  return room != kNoRegion && leader.faction.rooms.ClearedTick(room) < contact.tick ? room
                                                                                    : kNoRegion;
}

class RoomChooser {
 public:
  RoomChooser(const Team& team, RegionId just_cleared)
      : team_(team),
        leader_(team.leader),
        regions_(leader_.regions()),
        just_cleared_(just_cleared) {}

  std::optional<Plan> Choose() const {
    const Order& order = leader_.mind.orders.order;
    if (const Contact* enemy = NearestEnemyIndoors()) {
      if (auto plan = PlanTowards(RoomOfContact(leader_, *enemy), "an enemy is in the building"))
        return plan;
    }
    const bool searching = just_cleared_ != kNoRegion || IsSearching();
    if (order.kind == OrderKind::kAdvance && !team_.squad.HasReached(order)) {
      const RegionId goal = regions_.RegionOf({order.goal, order.polygon});
      if (regions_[goal].indoors && !IsClear(goal)) return PlanTowards(goal, "its goal is indoors");
      if (NearestEnemyIndoors() == nullptr) return std::nullopt;
    }
    return searching ? PlanToSearch() : std::nullopt;
  }

 private:
  bool IsSearching() const {
    return std::ranges::any_of(team_.members,
                               [](const Member& member) { return member.announcement->searching; });
  }

  bool WasClearWithin(RegionId room, float seconds) const {
    return room == just_cleared_ ||
           leader_.SecondsSince(leader_.faction.rooms.ClearedTick(room)) < seconds;
  }
  bool IsClear(RegionId room) const {
    return room == just_cleared_ || (WasClearWithin(room, team_.tactics().clear_seconds) &&
                                     EnemyIn(leader_, room) == nullptr);
  }
  bool TakesDrill(RegionId room) const {
    return regions_[room].is_room() && regions_[room].area <= team_.tactics().largest_room_area;
  }
  bool MustBeCleared(RegionId room) const { return TakesDrill(room) && !IsClear(room); }
  bool IsUnsearched(RegionId room) const {
    return TakesDrill(room) && !WasClearWithin(room, team_.tactics().revisit_seconds);
  }

  const Contact* NearestEnemyIndoors() const {
    const Contact* nearest = nullptr;
    float least = 2 * team_.tactics().drill_meters;
    for (const Contact& contact : leader_.mind.beliefs.contacts) {
      const RegionId room = RoomOfContact(leader_, contact);
      const float meters = Distance(contact.position, leader_.position());
      if (room == kNoRegion || room == just_cleared_ || meters >= least) continue;
      least = meters;
      nearest = &contact;
    }
    return nearest;
  }

  // The rest of the building that it is in, or else a room that a member is setting out for.
  std::optional<Plan> PlanToSearch() const {
    constexpr std::string_view kReason = "it is searching the building";
    const auto is_unsearched = [&](RegionId room) { return IsUnsearched(room); };
    const auto indoors_only = [&](RegionId room) { return regions_[room].indoors ? 0 : kInfinity; };
    if (regions_[regions_.RegionOf(Start())].indoors) {
      const std::vector<RoomStep> steps =
          FindRoomRoute(leader_, {Start(), is_unsearched, indoors_only, kFarthestRoomMeters});
      if (!steps.empty()) return PlanAlong(steps, kReason);
    }
    for (const Member& member : team_.members) {
      const RegionId room = regions_.RegionOf(member.announcement->destination);
      if (member.announcement->searching && IsUnsearched(room)) return PlanTowards(room, kReason);
    }
    return std::nullopt;
  }

  NavPoint Start() const {
    return just_cleared_ != kNoRegion ? regions_[just_cleared_].middle : leader_.here();
  }

  std::optional<Plan> PlanTowards(RegionId goal, std::string_view reason) const {
    const auto is_goal = [&](RegionId room) { return room == goal; };
    const auto toll_of = [&](RegionId room) { return MustBeCleared(room) ? kExtraRoomMeters : 0; };
    if (Distance(regions_[goal].middle.position, leader_.position()) >
        3 * team_.tactics().drill_meters)
      return std::nullopt;
    return PlanAlong(FindRoomRoute(leader_, {Start(), is_goal, toll_of, kFarthestRoomMeters}),
                     reason);
  }

  std::optional<Plan> PlanAlong(const std::vector<RoomStep>& steps, std::string_view reason) const {
    const auto first =
        std::ranges::find_if(steps, [&](const RoomStep& step) { return MustBeCleared(step.into); });
    if (first == steps.end()) return std::nullopt;
    const Vec3 way_in = regions_.opening(first->opening).at;
    const auto is_near = [&](const Member& member) {
      return Distance(member.position(), way_in) <= team_.tactics().drill_meters;
    };
    if (std::ranges::none_of(team_.members, is_near)) return std::nullopt;

    Plan plan{.maneuver = Maneuver::kClear, .reason = std::string(reason), .threat = way_in};
    plan.drill.room = first->into;
    plan.drill.ways.push_back(first->opening);
    if (const OpeningId second = SecondWay(*first); second != kNoOpening)
      plan.drill.ways.push_back(second);
    for (const RoomStep& step : steps) plan.route.push_back(regions_.opening(step.opening).at);
    return plan;
  }

  // Another opening that two of the squad can get to without passing a room that is not clear.
  OpeningId SecondWay(const RoomStep& first) const {
    if (team_.size() < 4) return kNoOpening;
    const Opening& opening = regions_.opening(first.opening);
    const std::optional<NavPoint> before =
        leader_.navmesh().Nearest(opening.at - Lift(opening.Into(first.into)), 1);
    if (!before) return kNoOpening;
    const auto is_room = [&](RegionId room) { return room == first.into; };
    const auto toll_of = [&](RegionId room) { return MustBeCleared(room) ? kInfinity : 0; };
    const std::vector<RoomStep> steps = FindRoomRoute(
        leader_, {*before, is_room, toll_of, team_.tactics().second_way_meters, first.opening});
    return steps.empty() || DangerOf(leader_, steps.back().opening, first.into).deaths > 0
               ? kNoOpening
               : steps.back().opening;
  }

  const Team& team_;
  const Soldier& leader_;
  const RegionMap& regions_;
  const RegionId just_cleared_;
};

// Whether the leader has fresh news of an enemy who is in no building, at any distance.
bool HasEnemyOutdoors(const Team& team) {
  const Soldier& leader = team.leader;
  return std::ranges::any_of(leader.mind.beliefs.contacts, [&](const Contact& contact) {
    return contact.track != kNoTrack && leader.SecondsSince(contact.tick) < kPlanNewsSeconds / 2 &&
           leader.context.level.IndoorRegionAt(contact.position) == kNoRegion;
  });
}

}  // namespace

const Contact* EnemyIn(const Soldier& leader, RegionId room) {
  const Contact* freshest = nullptr;
  for (const Contact& contact : leader.mind.beliefs.contacts) {
    if ((freshest == nullptr || contact.tick > freshest->tick) &&
        RoomOfContact(leader, contact) == room)
      freshest = &contact;
  }
  return freshest;
}

bool BeginNextRoom(const Team& team, RegionId just_cleared) {
  if (HasEnemyOutdoors(team)) return false;
  std::optional<Plan> plan = RoomChooser(team, just_cleared).Choose();
  if (!plan) return false;
  BeginDrill(team, *std::move(plan));
  return true;
}

void MarkRoomClear(const Team& team, RegionId room) {
  MutableSoldier& leader = team.leader;
  const RegionMap& regions = leader.regions();
  const auto is_clear = [&](RegionId other) {
    return other == room || (regions[other].indoors && regions[other].stairs) ||
           leader.SecondsSince(leader.faction.rooms.ClearedTick(other)) <
               team.tactics().clear_seconds;
  };
  const auto is_unwatched = [&](RegionId other) {
    return is_clear(other) && std::ranges::none_of(team.members, [&](const Member& member) {
             return regions.RegionOf(member.at()) == other;
           });
  };
  const std::vector<RegionId> behind = regions.JoinedTo({room}, is_clear);
  std::vector<RegionId> leaks;
  for (const RegionId other : behind) {
    const auto leads_out = [&](OpeningId id) {
      return regions.opening(id).walkable && !is_clear(regions.opening(id).Beyond(other));
    };
    if (is_unwatched(other) && std::ranges::any_of(regions[other].openings, leads_out))
      leaks.push_back(other);
  }
  const std::vector<RegionId> spoiled = regions.JoinedTo(leaks, is_unwatched);
  for (const RegionId other : behind) {
    const bool holds = std::ranges::count(spoiled, other) == 0 && EnemyIn(leader, other) == nullptr;
    if (other == room || holds) leader.requests.rooms.push_back({leader.self.faction, other});
  }

  const Box& bounds = regions[room].bounds;
  leader.context.ai.landmarks.ForEachNear(
      Flat(bounds.center()), Length(Flat(bounds.size())) / 2, [&](const PointGrid::Point& point) {
        if (regions.RegionOf(leader.context.level.landmarks()[point.id].point) == room)
          leader.requests.marks.push_back({leader.self.faction, point.id});
      });
}

}  // namespace enfilade
