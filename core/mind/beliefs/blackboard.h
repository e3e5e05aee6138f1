// A faction's blackboard: where its members were, and what they were doing, after the last tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/shapes/point_grid.h"
#include "core/base/ticks.h"
#include "core/level/nav/navmesh.h"

namespace enfilade {

// What a soldier announces to its faction.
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
};

// Where a member fell.
struct Loss {
  Tick tick = 0;
  Vec3 position{0};
  ENFILADE_FIELDS(Loss, (1, tick), (2, position));
};

class Blackboard {
 public:
  // To rebuild: call Clear, add the teammates in slot order, and then call Finish.
  void Clear() {
    by_slot_.clear();
    downed_.clear();
  }
  void AddDowned(NavPoint at) { downed_.push_back(at); }
  void Add(const Teammate& teammate) { by_slot_.push_back(teammate); }
  void Finish(std::span<const Loss> losses = {});

  const Teammate* Find(Slot slot) const;
  // Where friends lie waiting for help.
  const std::vector<NavPoint>& downed() const { return downed_; }

  template <typename Visit>
  void ForEachNear(Vec3 center, float radius_meters, Visit&& visit) const {
    grid_.ForEachNear(Flat(center), radius_meters,
                      [&](const PointGrid::Point& point) { visit(teammates_[point.id]); });
  }

  template <typename Visit>
  void ForEachAlong(Vec3 from, Vec3 to, float margin_meters, Visit&& visit) const {
    grid_.ForEachAlong(Flat(from), Flat(to), margin_meters,
                       [&](const PointGrid::Point& point) { visit(teammates_[point.id]); });
  }

  template <typename Visit>
  void ForEachLossNear(Vec3 center, float radius_meters, Visit&& visit) const {
    loss_grid_.ForEachNear(Flat(center), radius_meters, [&](const PointGrid::Point& point) {
      visit(losses_[point.id].position);
    });
  }

  template <typename Visit>
  void ForEachTargeting(Track track, Visit&& visit) const {
    for (int i = first_by_track_[Bucket(track)]; i >= 0; i = next_by_track_[i]) {
      if (teammates_[i].announcement.target == track) visit(teammates_[i]);
    }
  }

 private:
  size_t Bucket(Track track) const { return track & (first_by_track_.size() - 1); }

  std::vector<Teammate> by_slot_;
  std::vector<Teammate> teammates_;  // A copy of `by_slot_`, in the order of the grid.
  std::vector<PointGrid::Point> points_;
  PointGrid grid_;
  std::vector<int> first_by_track_ = {-1};  // Chains of teammates, by a hash of their target.
  std::vector<int> next_by_track_;
  std::vector<NavPoint> downed_;
  std::vector<Loss> losses_;
  PointGrid loss_grid_;
};

// What a faction remembers as a whole.
struct FactionMind {
  int64_t route_credit = 0;          // In search expansions; negative while it is in debt.
  std::vector<Tick> searched_ticks;  // By landmark: when a member last saw it or set out for it.
  NavOverlay overlay;                // The blockers as its members last perceived them.
  std::vector<Loss> losses;          // The recent ones, oldest first.
  ENFILADE_FIELDS(FactionMind, (1, route_credit), (2, searched_ticks), (3, overlay), (4, losses));
};

void ForgetOldLosses(TickRate rate, Tick now, FactionMind& faction);

}  // namespace enfilade
