// A faction's blackboard: where its members were, and what they were doing, after the last tick.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/shapes/point_grid.h"
#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"
#include "core/mind/beliefs/item_beliefs.h"
#include "core/mind/beliefs/objective_beliefs.h"
#include "core/mind/beliefs/room_beliefs.h"

namespace enfilade {

// What a soldier announces to its faction, each time that it thinks.
struct Announcement {
  Track target = kNoTrack;
  bool sees_target = false;
  bool searching = false;
  NavPoint destination;  // Its claim: where it is going, or else where it is.
  bool aiming = false;
  Vec3 aim_point{0};             // The far end of its line of fire.
  Tick grenade_tick = kLongAgo;  // When it last took its squad's turn to throw.
  Tick brawling_since = kNever;  // Since when it has had a turn to strike at its target.

  ENFILADE_FIELDS(Announcement, (7, brawling_since), (1, target), (2, sees_target), (3, searching),
                  (4, destination), (5, aiming), (6, aim_point), (60, grenade_tick));
};

// A living member of the faction or of an ally. An ally's announcement has only a destination.
struct Teammate {
  Slot slot = kNoSlot;
  NavPoint at;
  Vec2 heading{0, 1};
  Announcement announcement;

  Teammate(Slot its_slot, const NavPoint& its_place, const Vec2& its_heading,
           const Announcement& its_announcement)
      : slot(its_slot), at(its_place), heading(its_heading), announcement(its_announcement) {}
};

// Where a member fell.
struct Loss {
  Tick tick = 0;
  Vec3 position{0};
  bool operator==(const Loss&) const = default;
  ENFILADE_FIELDS(Loss, (1, tick), (2, position));
};

class Blackboard {
 public:
  // To rebuild: call Clear, add the teammates in slot order, and then call Finish.
  void Clear() {
    teammates_.clear();
    downed_.clear();
  }
  void AddDowned(NavPoint at) { downed_.push_back(at); }
  void Add(Slot slot, const NavPoint& at, const Vec2& heading, const Announcement& announcement) {
    teammates_.emplace_back(slot, at, heading, announcement);
  }
  void Finish(std::span<const Loss> losses = {});

  const Teammate* Find(Slot slot) const;
  // Where friends lie waiting for help.
  const std::vector<NavPoint>& downed() const { return downed_; }

  template <typename Visit>
  void ForEachNear(Vec3 center, float radius_meters, Visit&& visit) const {
    grid_.ForEachNear(Flat(center), radius_meters,
                      [&](const PointGrid::Point& point) { visit(teammates_[point.id]); });
  }

  // `visit` gets each one's position and slot. The position comes from the grid, and so is at hand.
  template <typename Visit>
  void ForEachAlong(Vec3 from, Vec3 to, float margin_meters, Visit&& visit) const {
    grid_.ForEachAlong(Flat(from), Flat(to), margin_meters, [&](const PointGrid::Point& point) {
      visit(Lift(point.position, std::bit_cast<float>(point.kind)), teammates_[point.id].slot);
    });
  }

  // In no fixed order.
  template <typename Visit>
  void ForEachLossNear(Vec3 center, float radius_meters, Visit&& visit) const {
    loss_grid_.ForEachNear(Flat(center), radius_meters, [&](const PointGrid::Point& point) {
      visit(old_losses_[point.id].position);
    });
    for (const Loss& loss : new_losses_) {
      if (DistanceSquared(Flat(loss.position), Flat(center)) <= Square(radius_meters))
        visit(loss.position);
    }
  }

  template <typename Visit>
  void ForEachTargeting(Track track, Visit&& visit) const {
    for (int i = first_by_track_[Bucket(track)]; i >= 0; i = next_by_track_[i]) {
      if (teammates_[i].announcement.target == track) visit(teammates_[i]);
    }
  }

 private:
  void IndexLosses(std::span<const Loss> losses);
  size_t Bucket(Track track) const { return track & (first_by_track_.size() - 1); }

  std::vector<Teammate> teammates_;  // By slot.
  std::vector<PointGrid::Point> points_;
  PointGrid grid_;                          // A point's kind is the bits of its height.
  std::vector<int> first_by_track_ = {-1};  // Chains of teammates, by a hash of their target.
  std::vector<int> next_by_track_;
  std::vector<NavPoint> downed_;
  // The grid is built again only once the losses have been pruned, or many have been added.
  std::vector<Loss> old_losses_;
  std::vector<Loss> new_losses_;
  PointGrid loss_grid_;
};

// What a faction remembers as a whole.
struct FactionMind {
  int64_t route_credit = 0;          // In search expansions; negative while it is in debt.
  std::vector<Tick> searched_ticks;  // By landmark: when a member last saw it or set out for it.
  NavOverlay overlay;                // The blockers as its members last perceived them.
  std::vector<Loss> losses;          // The recent ones, oldest first.
  // The pickups in the order of their rules, and then dropped weapons.
  std::vector<KnownItem> items;
  std::vector<uint32_t> locked_doors;  // As last tried: ascending indices of Rules::blockers.
  RoomBeliefs rooms;
  std::vector<KnownObjective> objectives;  // In the order of the true ones.
  ENFILADE_FIELDS(FactionMind, (1, route_credit), (2, searched_ticks), (3, overlay), (4, losses),
                  (5, items), (6, locked_doors), (7, rooms), (8, objectives));
};

void ForgetOldLosses(TickRate rate, Tick now, FactionMind& faction);

}  // namespace enfilade
