// dodge: rolls out of a line of aim that it can see.
#include <optional>

#include "core/mind/navigation/danger.h"
#include "core/mind/skills/skill.h"

namespace enfilade::dodge_skill {

struct Memory {
  Tick began = kLongAgo;
  Vec2 direction{0};

  ENFILADE_FIELDS(Memory, (1, began), (2, direction));
};

constexpr float kDodgeLookSeconds = 0.2F;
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
    const WalkResult roll = soldier.Walk(soldier.here(), direction * meters);
    const Vec3 end = roll.end.position;
    if (roll.blocked || danger.IsInLane(end) || (soldier.zone && !soldier.zone->Contains(end)))
      continue;
    return direction;
  }
  return std::nullopt;
}

class Dodge : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    const Tick roll_ticks = soldier.archetype.body.roll_ticks;
    if (soldier.now() - memory.began < roll_ticks) return CarryOn("it is rolling");
    if (!soldier.SeesTarget() || !soldier.IsDue(kDodgeLookSeconds))
      return Pass("it has noticed nobody aiming at it");
    if (IsAtItsCover(soldier)) return Pass("its cover is better than a roll");
    if (soldier.mind.assignment.relied_on) return Pass("its squad is relying on its fire");
    if (soldier.now() - memory.began < std::max(soldier.Ticks(rest_seconds_), 2 * roll_ticks))
      return Pass("it has just rolled");
    const bool alert = soldier.Dice("dodge").Chance(chance_);
    const Contact* aimer = alert || soldier.why != nullptr ? Aimer(soldier) : nullptr;
    if (aimer == nullptr) return Pass("it has noticed nobody aiming at it");
    if (!alert) return Pass("it is too slow to react");
    if (!WayToRoll(soldier, *aimer)) return Pass("it has no room to roll");
    return Want("an enemy is aiming at it");
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    const Contact* aimer = Aimer(soldier);
    if (aimer == nullptr) return;
    memory = {soldier.now(), WayToRoll(soldier, *aimer).value_or(Vec2(0))};
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.now() == memory.began) act.Roll();
    act.Run(memory.direction);
    const Tick last_tick = memory.began + soldier.archetype.body.roll_ticks - 1;
    act.ThinkAgainBy(soldier.now() < last_tick ? last_tick : soldier.now() + 1);
    // It fights on from where it lands, and does not walk straight back into the aim.
    act.ShiftPosition(soldier.here());
    if (soldier.target != nullptr) act.Aim(*soldier.target);
  }

 private:
  bool IsAtItsCover(const Soldier& soldier) const {
    const Position& position = soldier.mind.position;
    return soldier.HoldsCover() &&
           Distance(position.at.position, soldier.position()) < cover_meters_;
  }

  const Contact* Aimer(const Soldier& soldier) const {
    // A roll spoils the soldier's own aim, so having a shot is a reason not to roll.
    const bool has_shot =
        soldier.armed() && !soldier.self.reloading && !soldier.activity.fire_control.lane_blocked;
    for (const Contact& contact : soldier.mind.beliefs.contacts) {
      if (!contact.visible || !contact.appearance.aiming) continue;
      if (has_shot && !while_firing_ && !contact.appearance.is_player) continue;
      const Vec2 line = Flat(soldier.position() - contact.position);
      const Vec2 aim = contact.appearance.heading;
      if (Length(line) < range_meters_ && Dot(aim, line) > 0 &&
          std::abs(Cross(aim, line)) < aimed_at_meters_)
        return &contact;
    }
    return nullptr;
  }

  float range_meters_ = Number("range");
  float chance_ = Number("chance");
  float rest_seconds_ = Number("rest_time");
  bool while_firing_ = Flag("while_firing");
  float aimed_at_meters_ = Number("aim_tolerance");
  float cover_meters_ = Number("cover_range");
};

SkillMaker Maker() { return MakeSkill<Dodge, Memory>; }

}  // namespace enfilade::dodge_skill
