#include "core/mind/skills/reflex/dodge.h"

#include <optional>

#include "core/mind/navigation/danger.h"
#include "core/mind/positions/positions.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

constexpr float kDodgeLookSeconds = 0.2F;
constexpr float kAimedAtMeters = 0.8F;
constexpr float kCosineOfTurningBack = -0.3F;

// Sideways, on ground that is clear for the whole roll, and never back the way that it came.
std::optional<Vec2> WayToRoll(const Soldier& soldier, const Contact& aimer) {
  const BodyRules& body = soldier.archetype.body;
  const float meters = body.roll_speed * soldier.rate().Seconds(body.roll_ticks);
  Vec2 aside = Perpendicular(Normalized(Flat(aimer.position - soldier.position())));
  const Vec2 way = Normalized(soldier.self.velocity);
  const bool other_side =
      way != Vec2(0) ? Dot(aside, way) < 0 : soldier.Dice("dodge side").Chance(0.5F);
  if (other_side) aside = -aside;

  const Danger danger(soldier, RiskMode::kTable);
  for (const Vec2 direction : {aside, -aside}) {
    if (Dot(direction, way) < kCosineOfTurningBack) continue;
    const WalkResult roll =
        soldier.navmesh().Walk(soldier.here(), direction * meters, soldier.faction.overlay);
    const Vec3 end = roll.end.position;
    if (roll.blocked || danger.IsInLane(end) || (soldier.zone && !soldier.zone->Contains(end)))
      continue;
    return direction;
  }
  return std::nullopt;
}

bool IsAtItsCover(const Soldier& soldier) {
  constexpr float kNearlyThereMeters = 4;
  const Position& position = soldier.mind.position;
  return position.IsHeld(soldier.now()) && position.cover != kNoCover &&
         Distance(position.at.position, soldier.position()) < kNearlyThereMeters;
}

}  // namespace

Dodge::Dodge(const SkillSettings& settings)
    : range_meters_(settings.Number("range")),
      chance_(settings.Number("chance")),
      rest_seconds_(settings.Number("rest_time")),
      while_firing_(settings.Flag("while_firing")) {}

const Contact* Dodge::Aimer(const Soldier& soldier) const {
  // A roll costs its own aim as well, so with a target in sight it needs to have no shot.
  const bool has_shot =
      soldier.armed() && !soldier.self.reloading && !soldier.mind.fire_control.lane_blocked;
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    if (!contact.visible || !contact.appearance.aiming) continue;
    if (has_shot && !while_firing_ && !contact.appearance.is_player) continue;
    const Vec2 line = Flat(soldier.position() - contact.position);
    const Vec2 aim = contact.appearance.heading;
    if (Length(line) < range_meters_ && Dot(aim, line) > 0 &&
        std::abs(Cross(aim, line)) < kAimedAtMeters)
      return &contact;
  }
  return nullptr;
}

Bid Dodge::Wants(const Soldier& soldier, const Memory& memory) const {
  constexpr float kUrge = 0.3F;
  const Tick roll_ticks = soldier.archetype.body.roll_ticks;
  if (soldier.mind.arbiter.band == Band::kReflex && soldier.now() - memory.began < roll_ticks)
    return {kUrge, "it is rolling"};
  if (!soldier.SeesTarget() || !soldier.IsDue(kDodgeLookSeconds))
    return Pass("it has noticed nobody aiming at it");
  if (IsAtItsCover(soldier)) return Pass("its cover is better than a roll");
  if (soldier.mind.assignment.relied_on) return Pass("its squad is relying on its fire");
  if (soldier.now() - memory.began < std::max(soldier.Ticks(rest_seconds_), 2 * roll_ticks))
    return Pass("it has just rolled");
  const Contact* aimer = Aimer(soldier);
  if (aimer == nullptr) return Pass("it has noticed nobody aiming at it");
  if (!soldier.Dice("dodge").Chance(chance_)) return Pass("it is too slow to react");
  if (!WayToRoll(soldier, *aimer)) return Pass("it has no room to roll");
  return {kUrge, "an enemy is aiming at it"};
}

void Dodge::Enter(Soldier& soldier, Memory& memory) const {
  const Contact* aimer = Aimer(soldier);
  if (aimer == nullptr) return;
  memory = {soldier.now(), WayToRoll(soldier, *aimer).value_or(Vec2(0))};
}

void Dodge::Update(Soldier& soldier, Memory& memory) const {
  soldier.intent.roll = soldier.now() == memory.began;
  soldier.intent.move = memory.direction;
  // It fights on from where it lands, and does not walk straight back into the aim.
  TakePosition(soldier, soldier.here(), kNoCover);
  if (soldier.target != nullptr) Aim(soldier, *soldier.target);
}

}  // namespace enfilade
