#include "core/mind/skills/combat/suppress.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kSuppressLookSeconds = 0.5F;
constexpr float kSecondsAPlace = 0.8F;

// Whether a friend has announced that it is moving against the same enemy.
bool IsCoveringAFriend(const Soldier& soldier) {
  if (soldier.mind.assignment.role == Role::kCover) return true;
  constexpr float kOnTheMoveMeters = 4;
  bool moving = false;
  soldier.blackboard.ForEachTargeting(soldier.target->track, [&](const Teammate& teammate) {
    moving = moving || (teammate.slot != soldier.self.slot &&
                        Distance(teammate.at.position, teammate.announcement.destination.position) >
                            kOnTheMoveMeters);
  });
  return moving;
}

}  // namespace

Suppress::Suppress(const SkillSettings& settings)
    : fire_seconds_(settings.Number("fire_time")),
      covering_seconds_(settings.Number("covering_time")),
      spread_meters_(settings.Number("spread")) {}

Bid Suppress::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.target == nullptr || !soldier.armed()) return Pass("it has no target");
  const Contact& target = *soldier.target;
  if (target.visible) return Pass("its target is in sight");
  if (soldier.self.pinned) return Pass("it is pinned");
  // It keeps enough rounds for when the target shows.
  if (soldier.self.reloading || 3 * soldier.self.rounds < soldier.weapon().magazine)
    return Pass("its magazine is low");
  if (soldier.mind.navigator.under_way() && soldier.mind.arbiter.band == Band::kCombat)
    return Pass("it is moving to a new position");
  if (target.error_meters > spread_meters_) return Pass("it is too unsure where its target is");

  const float age_seconds = soldier.SecondsSince(target.tick);
  const bool fresh = age_seconds < fire_seconds_;
  if (!fresh && (age_seconds > covering_seconds_ || !IsCoveringAFriend(soldier)))
    return Pass("its target has been hidden for too long");
  if (memory.places.empty()) {
    const bool reachable =
        soldier.IsDue(kSuppressLookSeconds) && !soldier.mind.fire_control.lane_blocked &&
        Distance(soldier.position(), target.position) < soldier.weapon().range_meters &&
        !FindFiringPlaces(soldier, target.position, spread_meters_).empty();
    if (!reachable) return Pass("it has found no place to fire at");
  }
  return {0.85F, fresh ? "its target has gone to ground" : "it is covering a friend's move"};
}

void Suppress::Enter(Soldier& soldier, Memory& memory) const {
  memory.threat = soldier.target->position;
  memory.places = FindFiringPlaces(soldier, memory.threat, spread_meters_);
}

void Suppress::Update(Soldier& soldier, Memory& memory) const {
  KeepPosition(soldier);
  if (Distance(memory.threat, soldier.target->position) > 1) Enter(soldier, memory);
  if (memory.places.empty()) return;
  if (soldier.why != nullptr)
    soldier.why->suppressing.assign(memory.places.begin(), memory.places.end());

  // Every other turn goes to the likeliest place.
  const Tick turn =
      (soldier.now() - soldier.mind.arbiter.since) / soldier.rate().Period(kSecondsAPlace);
  const size_t others = memory.places.size() - 1;
  const Vec3 place = memory.places[turn % 2 == 0 || others == 0 ? 0 : 1 + turn / 2 % others];
  if (!FireAt(soldier, soldier.self.eye, place, "suppressing")) memory.places.clear();
}

}  // namespace enfilade
