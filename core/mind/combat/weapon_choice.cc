#include "core/mind/combat/weapon_choice.h"

#include "core/base/trig.h"
#include "core/mind/combat/fire_control.h"
#include "core/mind/combat/launching.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// How far it looks ahead: with an enemy near and no cover to reload behind, and otherwise.
constexpr float kPressedSeconds = 2.5F;
constexpr float kUsualSeconds = 6;
constexpr float kPressedMeters = 25;
constexpr float kUsualMeters = 20;  // The range that it gets ready for, when it has no target.
// Another weapon must be this many times better than the one in hand.
constexpr float kSwitchMargin = 1.25F;

template <typename T>
float Middle(Range<T> range) {
  return static_cast<float>(range.min + range.max) / 2;
}

float TicksPerShot(const WeaponRules& weapon, const WeaponSkillRules& skill) {
  const float automatic = Middle(skill.auto_burst_shots);
  const float single = Middle(skill.single_burst_shots);
  const float ticks =
      Lerp((automatic - 1) * weapon.shot_interval_ticks + Middle(skill.auto_burst_delay_ticks),
           (single - 1) * Middle(skill.single_shot_interval_ticks) +
               Middle(skill.single_burst_delay_ticks),
           skill.single_burst_chance);
  return std::max(ticks / Lerp(automatic, single, skill.single_burst_chance),
                  weapon.shot_interval_ticks);
}

float DamagePerShot(const Soldier& soldier, const Magazine& magazine, float meters) {
  const Rules& rules = soldier.context.rules;
  const WeaponRules& weapon = rules.weapons[magazine.weapon];
  const WeaponSkillRules& skill = rules.weapon_skills[magazine.skill];
  if (meters > weapon.range_meters) return 0;
  const int cell = rules.damage.cells[soldier.archetype.receiver_class][magazine.weapon];
  // With no cell for its own class it cannot judge, and the order of its weapons decides.
  auto damage = static_cast<float>(std::max(cell, 1)) * weapon.falloff.ShareAt(meters);
  if (weapon.projectile != kNoProjectile && rules.projectiles[weapon.projectile].blast_meters > 0)
    damage += static_cast<float>(rules.projectiles[weapon.projectile].damage) / 2;

  constexpr float kLeastChance = 0.01F;
  const AccuracyRules& accuracy = skill.accuracy;
  const float chance = Clamp(
      CurveAt(accuracy.curve, meters) * accuracy.multiplier + accuracy.additive, kLeastChance, 1);
  const float cone_meters = meters * SinDegrees(weapon.spread_degrees / 2);
  const float on_body = soldier.archetype.body.radius_meters / std::max(cone_meters, 0.01F);
  const float pellets = 1 + static_cast<float>(weapon.pellets - 1) * Clamp01(on_body);
  return damage * chance * pellets * skill.preference;
}

// How many shots it can fire in this time, reloading as it must.
float ShotsWithin(const Rules& rules, Magazine magazine, float ticks) {
  constexpr int kMostReloads = 16;
  const WeaponRules& weapon = rules.weapons[magazine.weapon];
  const float per_shot = TicksPerShot(weapon, rules.weapon_skills[magazine.skill]);
  float shots = 0;
  for (int reloads = 0; reloads < kMostReloads && ticks > 0 && !magazine.spent(); ++reloads) {
    const float fired = std::min(static_cast<float>(magazine.loaded), 1 + ticks / per_shot);
    shots += fired;
    ticks -= std::max(fired - 1, 0.0F) * per_shot +
             std::max(weapon.reload_ticks, fired > 0 ? per_shot : 0);
    magazine.loaded =
        magazine.endless() ? weapon.magazine : std::min(weapon.magazine, magazine.reserve);
    if (!magazine.endless()) magazine.reserve -= magazine.loaded;
  }
  return shots;
}

WeaponRecord WeighWeapon(const Soldier& soldier, size_t slot, const Contact* target) {
  const Rules& rules = soldier.context.rules;
  Magazine magazine = soldier.self.magazines[slot];
  const WeaponRules& weapon = rules.weapons[magazine.weapon];
  if (magazine.spent()) return {0, "it has no rounds"};
  if (target != nullptr && weapon.projectile != kNoProjectile) {
    const Vec3 point =
        ProjectileAimPoint(soldier, magazine, *target, ExpectedAimPoint(soldier, *target));
    const Vec3 eye = Raised(soldier.position(), soldier.archetype.body.height_meters * kEyeShare);
    if (const std::string_view fault = FaultOfLaunch(soldier, magazine, eye, point); !fault.empty())
      return {0, fault};
  }

  const float meters =
      target != nullptr ? Distance(soldier.position(), target->position) : kUsualMeters;
  const bool in_cover =
      soldier.HoldsCover() && Distance(soldier.position(), soldier.mind.position.at.position) < 2;
  const bool pressed = soldier.SeesTarget() && meters < kPressedMeters && !in_cover;
  const float seconds = pressed ? kPressedSeconds : kUsualSeconds;
  float ticks = seconds * static_cast<float>(soldier.rate().hertz);
  if (slot != soldier.self.held) {
    ticks -= weapon.switch_ticks;
  } else {
    // It fires what is in hand to the last round before it thinks of that as empty.
    if (soldier.self.reloading) ticks -= soldier.self.reload_ticks_left;
    if (soldier.self.reloading || magazine.loaded > 0) {
      const int more = weapon.magazine - magazine.loaded;
      magazine.loaded += magazine.endless() ? more : std::min(more, magazine.reserve);
    }
  }
  return {ShotsWithin(rules, magazine, ticks) * DamagePerShot(soldier, magazine, meters) / seconds};
}

uint8_t BestWeapon(const Soldier& soldier) {
  const Self& self = soldier.self;
  const bool is_fresh =
      soldier.target != nullptr && soldier.SecondsSince(soldier.target->tick) < kUsualSeconds;
  uint8_t best = self.held;
  float most = -1;
  for (size_t slot = 0; slot < self.magazines.size(); ++slot) {
    const WeaponRecord record = WeighWeapon(soldier, slot, is_fresh ? soldier.target : nullptr);
    if (soldier.why != nullptr) soldier.why->weapons.push_back(record);
    // Of two that are both useless for now, it keeps the one in hand.
    constexpr float kLeastWorth = 1e-3F;
    const float rank =
        slot == self.held ? kSwitchMargin * record.score + kLeastWorth : record.score;
    if (self.magazines[slot].spent() || rank <= most) continue;
    most = rank;
    best = slot;
  }
  return best;
}

bool NeedsLoading(const Soldier& soldier, const Magazine& magazine) {
  return magazine.reserve != 0 &&
         2 * magazine.loaded < soldier.context.rules.weapons[magazine.weapon].magazine;
}

}  // namespace

float WorthOfWeapon(const Soldier& soldier, Magazine weapon, float meters) {
  weapon.loaded = soldier.context.rules.weapons[weapon.weapon].magazine;
  weapon.reserve = Magazine::kEndless;
  const float ticks = kUsualSeconds * static_cast<float>(soldier.rate().hertz);
  return ShotsWithin(soldier.context.rules, weapon, ticks) *
         DamagePerShot(soldier, weapon, meters) / kUsualSeconds;
}

void ChooseWeapon(MutableSoldier& soldier) {
  const Self& self = soldier.self;
  if (self.magazines.size() < 2 || !soldier.armed()) return;
  uint8_t slot = BestWeapon(soldier);
  if (self.switching) return;
  if (IsInLull(soldier) && soldier.target == nullptr) {
    if (self.reloading || NeedsLoading(soldier, soldier.magazine())) return;
    const auto low = std::ranges::find_if(
        self.magazines, [&](const Magazine& one) { return NeedsLoading(soldier, one); });
    if (low != self.magazines.end()) slot = low - self.magazines.begin();
  }
  if (slot == self.held) return;
  soldier.intent.weapon_slot = slot;
  // What it decided was for the other weapon.
  soldier.intent.fire = soldier.intent.reload = false;
  soldier.activity.fire_control.lane_blocked = false;
  soldier.ThinkAgainBy(soldier.now() + 1);
}

}  // namespace enfilade
