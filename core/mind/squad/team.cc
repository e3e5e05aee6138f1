#include "core/mind/squad/team.h"

#include <algorithm>

#include "core/mind/positions/hiding.h"

namespace enfilade {
namespace {

void AnnouncePlan(const Team& team) {
  team.leader.Report(
      ManeuverChangedEvent{static_cast<int>(team.plan().maneuver), team.plan().reason});
}

}  // namespace

Vec3 Team::Center() const {
  Vec3 sum(0);
  for (const Member& member : members) sum += member.position();
  return sum / static_cast<float>(members.size());
}

int Team::CountOf(int element) const {
  const auto is_in = [&](const Member& member) { return member.assignment().element == element; };
  return static_cast<int>(std::ranges::count_if(members, is_in));
}

int Team::EnemiesNear(Vec3 center, float meters) const {
  const auto counts = [&](const Contact& contact) {
    return contact.track != kNoTrack && leader.SecondsSince(contact.tick) < kPlanNewsSeconds &&
           Distance(contact.position, center) < meters;
  };
  return static_cast<int>(std::ranges::count_if(leader.mind.beliefs.contacts, counts));
}

float Team::Odds() const {
  return static_cast<float>(size()) /
         static_cast<float>(std::max(EnemiesNear(Center(), kInfinity), 1));
}

void Team::Split(Vec2 direction) const {
  const auto rank = [&](const Member& member) {
    return std::pair(Dot(Flat(member.position()), direction), member.self.slot);
  };
  for (const Member& member : members) {
    const auto is_before = [&](const Member& other) { return rank(other) < rank(member); };
    member.assignment().element = 2 * std::ranges::count_if(members, is_before) < size() ? 0 : 1;
  }
}

void Team::Assign(const Member& member, Assignment assignment) const {
  assignment.tick = leader.now();
  assignment.element = member.assignment().element;
  member.assignment() = assignment;
}

void Team::Begin(Plan plan) const {
  plan.order_number = leader.mind.orders.order.number;
  plan.stage_began = leader.now();
  squad.plan = std::move(plan);
  for (const Member& member : members) Assign(member, {});
  AnnouncePlan(*this);
}

void Team::End(std::string_view reason, float rest_seconds) const {
  Begin({.reason = std::string(reason)});
  squad.rest_until = leader.now() + leader.Ticks(rest_seconds);
}

bool IsInCover(const Member& member) {
  const Position& position = member.mind->position;
  return position.chosen && position.cover != kNoCover;
}

bool CanCover(const Team& team, const Member& member, Vec3 point) {
  if (member.mind->navigator.under_way() || member.self.on_link) return false;
  const Place place = {member.at(), IsInCover(member) ? member.mind->position.cover : kNoCover};
  return team.leader.IsClear(FiringEye(team.leader, place), Raised(point, kBakedHeadMeters));
}

}  // namespace enfilade
