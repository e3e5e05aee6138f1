// What a squad's planning may see and touch: its own members, and what its leader believes.
#pragma once

#include <span>
#include <string_view>

#include "core/mind/soldier/soldier.h"
#include "core/mind/state/squad.h"

namespace enfilade {

// Older news of an enemy is not planned on.
inline constexpr float kPlanNewsSeconds = 8;
// An enemy who is kept down is not heard from, and is taken to be there for this long.
inline constexpr float kKeptDownSeconds = 20;

// A living member.
struct Member {
  Self self;
  float speed = 0;
  const Intent* intent = nullptr;
  const Announcement* announcement = nullptr;
  Mind* mind = nullptr;
  Activity* activity = nullptr;

  Assignment& assignment() const { return mind->assignment; }
  Vec3 position() const { return self.position; }
  NavPoint at() const { return {self.position, self.polygon}; }
};

struct Team {
  MutableSoldier& leader;
  Squad& squad;
  // The leader, then those in range of its reports who have its standing orders and the skill.
  std::span<const Member> members;

  Plan& plan() const { return squad.plan; }
  int size() const { return static_cast<int>(members.size()); }
  const SquadTactics& tactics() const { return leader.tactics(); }

  Vec3 Center() const;
  int CountOf(int element) const;
  // Counts only the enemies that the leader has had news of lately.
  int EnemiesNear(Vec3 center, float meters) const;
  // Members for each enemy that the leader has news of.
  float Odds() const;

  // Splits the team in two. The half that is farther along `direction` is element 1.
  void Split(Vec2 direction) const;
  // Gives the member a new assignment, without changing its element.
  void Assign(const Member& member, Assignment assignment) const;

  // Begin and End each emit an event that gives the reason.
  void Begin(Plan plan) const;
  void End(std::string_view reason, float rest_seconds) const;
};

bool IsInCover(const Member& member);

// Whether it has stopped where it can fire on that point, or step out and do so.
bool CanCover(const Team& team, const Member& member, Vec3 point);

}  // namespace enfilade
