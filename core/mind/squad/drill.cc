// The stages by which a squad clears one room.

#include <algorithm>
#include <functional>

#include "core/base/trig.h"
#include "core/mind/combat/arcs.h"
#include "core/mind/rooms/room_route.h"
#include "core/mind/rooms/thresholds.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

// After this long, a stage goes on with those who are ready, or is given up.
constexpr float kStackSeconds = 14;
constexpr float kBreakInSeconds = 20;
constexpr float kDrillMoveSeconds = 5;
constexpr float kCheckRoomSeconds = 15;
constexpr float kDrillRestSeconds = 6;
// After a firefight, the leader waits this long for its members' reports.
constexpr float kReportsSeconds = 0.7F;
constexpr float kSmokeSpreadSeconds = 1;
constexpr float kReadyMeters = 1.2F;
// A guess that is worse than this is not worth a grenade.
constexpr float kSureEnoughMeters = 6;

class DrillRunner {
 public:
  explicit DrillRunner(const Team& team)
      : team_(team), leader_(team.leader), plan_(team.plan()), drill_(plan_.drill) {}

  void Begin() {
    drill_.quiet_tick = leader_.now();
    drill_.unseen = PointsOf(leader_, drill_.room);
    if (drill_.ways.size() == 2) {
      team_.Split(Flat(leader_.regions().opening(drill_.ways[1]).at -
                       leader_.regions().opening(drill_.ways[0]).at));
    } else {
      for (const Member& member : team_.members) member.assignment().element = 0;
    }
    Stack();
  }

  void Continue() {
    if (std::ranges::any_of(team_.members,
                            [](const Member& one) { return !one.assignment().is_in_drill(); }) &&
        drill_.stage == DrillStage::kStack)
      Stack();
    // Whoever meets an enemy on opening the door is not left to fight him alone.
    if (drill_.stage == DrillStage::kOpen && !IsAnyDoorShut() && IsFighting()) Slice();
    const bool shows_itself =
        drill_.stage == DrillStage::kSlice || drill_.stage == DrillStage::kEnter;
    if (shows_itself && Danger().IsDeadly())
      return team_.End("too many have died in the doorway", 0);
    if (drill_.stage < DrillStage::kThrow && IsScatteredByGrenade())
      return team_.End("a grenade has scattered it", kDrillRestSeconds);
    if (IsHeldByFight()) return;
    if (drill_.stage >= DrillStage::kEnter) CrossOffWhatIsSeen();
    if (!IsStageOver()) return;
    if (drill_.stage >= DrillStage::kEnter) return CheckOrFinish();
    if (drill_.stage == DrillStage::kThrow) return AwaitBurst();
    if (drill_.stage == DrillStage::kStack && CountReady() == 0)
      return team_.End("it cannot get to the way in", kDrillRestSeconds);
    ChooseStage();
  }

 private:
  size_t WayOf(const Member& member) const {
    return std::min<size_t>(member.assignment().element, drill_.ways.size() - 1);
  }
  Threshold ThresholdOf(size_t way) const { return {leader_, drill_.ways[way], drill_.room}; }
  float StageSeconds() const { return leader_.SecondsSince(plan_.stage_began); }

  void BeginStage(DrillStage stage) {
    drill_.stage = stage;
    plan_.stage_began = leader_.now();
  }

  void Send(const Member& member, Role role, NavPoint place, Vec3 watch) const {
    team_.Assign(
        member, {.role = role, .rank = member.assignment().rank, .place = {place}, .watch = watch});
  }

  // From 0, unhurt, to 1.
  float WoundsOf(const Member& member) const {
    const int health = leader_.context.rules.archetypes[member.mind->archetype].health;
    return 1 - static_cast<float>(member.self.health) / static_cast<float>(health);
  }

  static bool IsReady(const Member& member) {
    return Distance(member.position(), member.assignment().place.at.position) < kReadyMeters;
  }
  int CountReady() const { return static_cast<int>(std::ranges::count_if(team_.members, IsReady)); }

  bool IsFighting() const {
    return std::ranges::any_of(
        team_.members, [](const Member& member) { return member.announcement->sees_target; });
  }

  bool IsScatteredByGrenade() const {
    return std::ranges::any_of(team_.members, [&](const Member& member) {
      return member.mind->arbiter.band == Band::kReflex &&
             NearnessToBursts(member.mind->projectiles, member.assignment().place.at.position,
                              leader_.now()) > 0;
    });
  }

  // The drill stands still while anyone is firing, and ends if that goes on.
  bool IsHeldByFight() {
    const bool gathering = drill_.stage == DrillStage::kStack && CountReady() == 0;
    const bool fighting = IsFighting();
    if (!fighting || gathering) drill_.quiet_tick = leader_.now();
    if (fighting) drill_.fight_tick = leader_.now();
    if (leader_.SecondsSince(drill_.quiet_tick) > team_.tactics().firefight_seconds) {
      team_.End("it is in a firefight", kDrillRestSeconds);
      return true;
    }
    return leader_.SecondsSince(drill_.fight_tick) < kReportsSeconds &&
           (!gathering || StageSeconds() < kStackSeconds);
  }

  bool IsStageOver() const {
    const auto all_done = [&](Role role) {
      return std::ranges::all_of(team_.members, [&](const Member& member) {
        return member.assignment().role != role || member.assignment().done;
      });
    };
    switch (drill_.stage) {
      case DrillStage::kStack:
        return all_done(Role::kStack) || CountReady() == team_.size() ||
               StageSeconds() > kStackSeconds;
      case DrillStage::kOpen:
        return !IsAnyDoorShut() || all_done(Role::kOpen) || StageSeconds() > kBreakInSeconds;
      case DrillStage::kSlice:
        return all_done(Role::kSlice) || StageSeconds() > kDrillMoveSeconds;
      case DrillStage::kThrow:
        return all_done(Role::kThrow) || StageSeconds() > kDrillMoveSeconds;
      case DrillStage::kBlast:
        return leader_.now() >= drill_.burst_tick;
      case DrillStage::kEnter:
        return all_done(Role::kEnter) || StageSeconds() > kDrillMoveSeconds;
      case DrillStage::kCheck:
        break;
    }
    return true;
  }

  DoorwayDanger Danger() const { return DangerOf(leader_, drill_.ways[0], drill_.room); }

  bool IsAnyDoorShut() const {
    for (size_t way = 0; way < drill_.ways.size(); ++way) {
      if (ThresholdOf(way).door() != nullptr) return true;
    }
    return false;
  }

  // Call it when the squad is stacked, or has looked in.
  void ChooseStage() {
    if (IsAnyDoorShut()) {
      if (drill_.stage != DrillStage::kOpen) return OpenDoors();
      return team_.End("the door will not open", 1);
    }
    const DoorwayDanger danger = Danger();
    const Contact* enemy = EnemyIn(leader_, drill_.room);
    // What was heard from the room may have been the one who has since been seen to fall.
    const auto& deaths = leader_.mind.beliefs.deaths;
    const bool is_sure =
        enemy != nullptr && enemy->error_meters < kSureEnoughMeters &&
        (enemy->track != kNoTrack || deaths.empty() || deaths.back().tick < enemy->tick);
    if (!drill_.tried_grenade && (is_sure || danger.deaths > 0)) {
      if (drill_.stage == DrillStage::kSlice) return Stack();
      drill_.tried_grenade = true;
      const Vec3 mark = is_sure ? enemy->position : leader_.regions()[drill_.room].middle.position;
      if (Throw(mark, false) || (danger.deaths == 1 && Throw(mark, true))) return;
    }
    if (danger.IsDeadly()) {
      plan_.reason = "too many have died in the doorway, so it waits";
      drill_.tried_grenade = drill_.stage != DrillStage::kBlast;  // It may have another.
      if (drill_.stage != DrillStage::kStack) Stack();
      return;
    }
    if (!drill_.sliced && drill_.stage != DrillStage::kBlast && danger.deaths == 0) return Slice();
    Enter();
  }

  // The fittest of those who are nearest go first. The last of four or more watches behind them.
  void Stack() {
    BeginStage(DrillStage::kStack);
    for (size_t way = 0; way < drill_.ways.size(); ++way) {
      const Threshold threshold = ThresholdOf(way);
      std::vector<const Member*> waiting;
      for (const Member& member : team_.members) {
        if (WayOf(member) == way) waiting.push_back(&member);
      }
      const std::vector<NavPoint> places =
          waiting.empty() ? std::vector<NavPoint>()
                          : threshold.StackPlaces(waiting.size(), waiting.front()->position(),
                                                  EnemyIn(leader_, drill_.room));
      for (size_t rank = 0; !waiting.empty(); ++rank) {
        const NavPoint place = rank < places.size() ? places[rank] : waiting.front()->at();
        const auto next = std::ranges::min_element(waiting, {}, [&](const Member* member) {
          constexpr float kMetersPerWound = 12;
          return Distance(member->position(), place.position) + kMetersPerWound * WoundsOf(*member);
        });
        (*next)->assignment().rank = rank;
        const bool guards = rank >= 3 && waiting.size() == 1;
        Send(**next, Role::kStack, place, guards ? WatchBehind(way, place) : WatchAhead(way, rank));
        waiting.erase(next);
      }
    }
  }

  // Stairs come up into the open, so only the first man watches their end.
  Vec3 WatchAhead(size_t way, size_t rank) const {
    const RegionMap& regions = leader_.regions();
    const bool is_open = regions.opening(drill_.ways[way]).kind == OpeningKind::kStairwell;
    return is_open && rank > 0 ? Raised(regions[drill_.room].middle.position, kBakedEyeMeters)
                               : ThresholdOf(way).aim_point();
  }

  // The nearest other way into the place where the squad stands, which is not known to be clear.
  Vec3 WatchBehind(size_t way, NavPoint place) const {
    const RegionMap& regions = leader_.regions();
    const RegionId region = regions.RegionOf(place);
    const Vec2 back = -regions.opening(drill_.ways[way]).Into(drill_.room);
    Vec3 watch = Raised(place.position + Lift(back * 10.0F), kBakedEyeMeters);
    float least = kInfinity;
    for (const OpeningId id : regions[region].openings) {
      const Opening& opening = regions.opening(id);
      const Vec3 point =
          Raised(opening.at - Lift(opening.Into(opening.Beyond(region)) * 0.4F), kBakedEyeMeters);
      const bool is_clear =
          leader_.SecondsSince(leader_.faction.rooms.ClearedTick(opening.Beyond(region))) <
          team_.tactics().clear_seconds;
      const float meters = Distance(point, place.position);
      if (!opening.walkable || id == drill_.ways[way] || is_clear || meters >= least ||
          !leader_.IsClear(Raised(place.position, kBakedEyeMeters), point))
        continue;
      least = meters;
      watch = point;
    }
    return watch;
  }

  // The first `count` at one way, of those who have got there. The badly hurt stay back.
  std::vector<const Member*> FirstAt(size_t way, size_t count) const {
    constexpr float kAtTheWayMeters = 7;
    std::vector<const Member*> first;
    const Vec3 opening = leader_.regions().opening(drill_.ways[way]).at;
    for (const Member& member : team_.members) {
      if (WayOf(member) == way && Distance(member.position(), opening) < kAtTheWayMeters)
        first.push_back(&member);
    }
    const auto is_badly_hurt = [&](const Member* member) { return WoundsOf(*member) > 0.5F; };
    if (std::ranges::count_if(first, std::not_fn(is_badly_hurt)) >= 2)
      std::erase_if(first, is_badly_hurt);
    std::ranges::stable_sort(first, {},
                             [](const Member* member) { return member->assignment().rank; });
    first.resize(std::min(first.size(), count));
    return first;
  }

  void OpenDoors() {
    BeginStage(DrillStage::kOpen);
    for (size_t way = 0; way < drill_.ways.size(); ++way) {
      const Threshold threshold = ThresholdOf(way);
      for (const Member* member : FirstAt(way, 1))
        Send(*member, Role::kOpen, threshold.middle(), threshold.aim_point());
    }
  }

  void Slice() {
    BeginStage(DrillStage::kSlice);
    drill_.sliced = true;
    for (size_t way = 0; way < drill_.ways.size(); ++way) {
      const Threshold threshold = ThresholdOf(way);
      std::vector<Vec3> taken;
      for (const Member* member : FirstAt(way, 2)) {
        const NavPoint place = threshold.SlicePlace(member->position());
        // Of two who are on one hand, only the first has room to look.
        if (!taken.empty() && Distance(place.position, taken[0]) < 0.8F) break;
        taken.push_back(place.position);
        Send(*member, Role::kSlice, place, threshold.aim_point());
      }
    }
  }

  bool Throw(Vec3 mark, bool smoke) {
    const Rules& rules = leader_.context.rules;
    const Threshold threshold = ThresholdOf(0);
    const Contact* enemy = EnemyIn(leader_, drill_.room);
    // The thrower is one whom the enemy will not see, if there is any.
    for (const bool unseen : {true, false}) {
      for (const Member* member : FirstAt(0, team_.members.size())) {
        const ArchetypeRules& archetype = rules.archetypes[member->mind->archetype];
        const NavPoint place = threshold.ThrowPlace(member->position());
        if (!member->self.may_throw || !StockedSlot(rules, archetype, member->self, !smoke) ||
            ((unseen || Danger().IsDeadly()) && IsExposedTo(leader_, enemy, place)))
          continue;
        BeginStage(DrillStage::kThrow);
        drill_.smokes = smoke;
        Send(*member, Role::kThrow, place, mark);
        return true;
      }
    }
    return false;
  }

  void AwaitBurst() {
    const Rules& rules = leader_.context.rules;
    Tick burst_tick = kLongAgo;
    for (const Member& member : team_.members) {
      if (member.mind->throw_turn_tick < plan_.stage_began) continue;
      Tick fuse_ticks = 0;
      const ArchetypeRules& archetype = rules.archetypes[member.mind->archetype];
      for (int slot = 0; slot < std::ssize(archetype.grenades); ++slot) {
        const ProjectileRules& kind = rules.ProjectileInSlot(archetype, slot);
        if ((kind.blast_meters == 0) == drill_.smokes)
          fuse_ticks = std::max(fuse_ticks, kind.fuse_ticks);
      }
      burst_tick = member.mind->throw_turn_tick + fuse_ticks +
                   (drill_.smokes ? leader_.Ticks(kSmokeSpreadSeconds) : 0);
    }
    Stack();
    if (burst_tick == kLongAgo) return;
    drill_.burst_tick = burst_tick;
    drill_.stage = DrillStage::kBlast;
  }

  void Enter() {
    BeginStage(DrillStage::kEnter);
    const Vec3 middle = Raised(leader_.regions()[drill_.room].middle.position, kBakedEyeMeters);
    const Contact* enemy = EnemyIn(leader_, drill_.room);
    std::vector<Vec3> taken;
    for (size_t way = 0; way < drill_.ways.size(); ++way) {
      const Threshold threshold = ThresholdOf(way);
      const auto count = static_cast<size_t>(team_.CountOf(way));
      for (const Member* member : FirstAt(way, count >= 4 ? count - 1 : count)) {
        const std::optional<NavPoint> place = threshold.EntryPlace(member->position(), taken);
        if (!place) break;
        taken.push_back(place->position);
        Send(*member, Role::kEnter, *place, enemy != nullptr ? enemy->aim_point() : middle);
      }
    }
  }

  static bool IsInside(const Member& member) { return member.assignment().role >= Role::kEnter; }

  bool HasLineTo(const Member& member, PointId point) const {
    return leader_.IsClear(member.self.eye,
                           Raised(leader_.terrain()[point].at.position, kBakedCrouchedHeadMeters));
  }

  void CrossOffWhatIsSeen() {
    constexpr float kSeenCosine = 0.3F;
    std::erase_if(drill_.unseen, [&](PointId point) {
      return std::ranges::any_of(team_.members, [&](const Member& member) {
        const Vec2 way = Flat(leader_.terrain()[point].at.position - member.position());
        return IsInside(member) && HasLineTo(member, point) &&
               (Length(way) < 1 ||
                Dot(Normalized(way), FacingDirection(member.self.facing_degrees)) > kSeenCosine);
      });
    });
  }

  // Each who is free turns to the nearest place that nobody has seen, or walks until he can see it.
  void CheckOrFinish() {
    if (drill_.stage != DrillStage::kCheck) BeginStage(DrillStage::kCheck);
    std::vector<PointId> left = drill_.unseen;
    const bool is_over = left.empty() || StageSeconds() > kCheckRoomSeconds ||
                         std::ranges::none_of(team_.members, IsInside);
    if (is_over) {
      const RegionId room = drill_.room;
      MarkRoomClear(team_, room);
      if (!BeginNextRoom(team_, room)) team_.End("the room is clear", 0);
      return;
    }
    for (const Member& member : team_.members) {
      if (!IsInside(member) || left.empty()) continue;
      const auto nearest = std::ranges::min_element(left, {}, [&](PointId point) {
        return Distance(leader_.terrain()[point].at.position, member.position());
      });
      const NavPoint spot = leader_.terrain()[*nearest].at;
      const Vec3 watch = Raised(spot.position, kBakedCrouchedHeadMeters);
      if (member.assignment().role != Role::kCheck || member.assignment().watch != watch)
        Send(member, Role::kCheck, HasLineTo(member, *nearest) ? member.at() : spot, watch);
      std::erase_if(left, [&](PointId point) {
        return Distance(leader_.terrain()[point].at.position, spot.position) < 3;
      });
    }
  }

  const Team& team_;
  const Soldier& leader_;
  Plan& plan_;
  Drill& drill_;
};

}  // namespace

void BeginDrill(const Team& team, Plan plan) {
  team.Begin(std::move(plan));
  DrillRunner(team).Begin();
}

void ContinueDrill(const Team& team) { DrillRunner(team).Continue(); }

}  // namespace enfilade
