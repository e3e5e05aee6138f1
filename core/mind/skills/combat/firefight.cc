// firefight: fights from a post as its squad calls it: comes up with the rest, ducks when it draws
// the fire, and keeps the enemy's head down while a friend moves.

#include "core/mind/positions/fighting_posts.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::firefight_skill {

struct Memory {
  Tick next_choice = 0;
  Tick steady_until = 0;    // It neither comes up nor ducks before this, unless it must.
  float shown_seconds = 0;  // How settled it supposes the enemy's aim on its post to be.
  bool has_post = false;    // Or else it fights as it would alone.
  bool at_post = false;
  bool is_up = false;
  CoverId out_of_reach = kNoCover;  // The last post that others kept it from.

  ENFILADE_FIELDS(Memory, (1, next_choice), (2, steady_until), (3, shown_seconds), (4, has_post),
                  (5, at_post), (6, is_up), (7, out_of_reach));
};

constexpr float kSettleInSeconds = 0.25F;
constexpr float kLeastUpSeconds = 1;
// It fires at a hidden enemy only if it can place him this well.
constexpr float kSureMeters = 2;

bool IsDrawingFire(const Soldier& soldier, float seconds) {
  return soldier.SecondsSince(soldier.mind.beliefs.shot_at_tick) < seconds;
}

// A fight leaves no time to queue behind a friend.
bool IsMakingHeadway(const Soldier& soldier) {
  return soldier.mind.navigator.under_way() && soldier.mind.navigator.setbacks == 0;
}

// Whether its target is in fair range and looking elsewhere, and nobody else is firing at it.
bool HasAFreeShot(const Soldier& soldier) {
  constexpr float kFairChance = 0.25F;
  constexpr float kFacingItCosine = 0.8F;
  if (!soldier.SeesTarget() || IsDrawingFire(soldier, 1.5F)) return false;
  const Vec2 from_target = Flat(soldier.position() - soldier.target->position);
  return ExpectedHitChance(soldier, Length(from_target)) >= kFairChance &&
         Dot(Normalized(from_target), soldier.target->appearance.heading) < kFacingItCosine;
}

// With the upper hand, all the guns together will drop a man in the open before he drops one of
// them.
bool CanOutshoot(const Soldier& soldier) {
  return soldier.mind.fire_orders.upper_hand && soldier.SeesTarget() &&
         soldier.target->appearance.cover == CoverUse::kNone;
}

// Far off in the open, a few strides gain it nothing, and on one knee it is harder to hit.
bool HadBetterKneel(const Soldier& soldier) {
  constexpr float kFarMeters = 50;
  const Vec3 low_eye =
      Raised(soldier.position(), soldier.archetype.body.crouch_height_meters * kEyeShare);
  return CanOutshoot(soldier) && !soldier.HoldsCover() && IsDrawingFire(soldier, 3) &&
         Distance(soldier.position(), soldier.target->position) > kFarMeters &&
         soldier.IsClear(low_eye, soldier.target->aim_point());
}

void FireFromPost(const Soldier& soldier, Actions& act) {
  constexpr float kVanishedSeconds = 1;
  const Contact& target = *soldier.target;
  // He has only just gone down, or a friend has him in sight.
  const bool keeps_him_down = !target.visible && target.error_meters < kSureMeters &&
                              soldier.SecondsSince(target.tick) < kVanishedSeconds &&
                              !soldier.IsMagazineBelow(0.5F) && soldier.magazine().reserve != 0 &&
                              soldier.IsClear(soldier.self.eye, target.head());
  if (keeps_him_down) {
    act.FireAt(target.head(), "keeping its target down");
  } else {
    act.Engage(target, soldier.Ticks(kVanishedSeconds));
  }
}

// The enemy with a line to it of whom it has the latest news, or null.
const Contact* LikeliestShooter(const Soldier& soldier) {
  const Contact* latest = nullptr;
  for (const Contact& contact : soldier.mind.beliefs.contacts) {
    if ((latest == nullptr || contact.tick > latest->tick) &&
        soldier.IsClear(Raised(contact.position, kBakedEyeMeters), soldier.self.eye))
      latest = &contact;
  }
  return latest;
}

// In the open, under fire from a hidden enemy, it fires back and returns true. If it cannot, it
// looks for a place out of his line.
bool AnswerHiddenFire(const Soldier& soldier, Actions& act) {
  constexpr float kOutOfLineMeters = 10;
  if (!IsDrawingFire(soldier, 2) || soldier.mind.navigator.under_way()) return false;
  const Contact* shooter = LikeliestShooter(soldier);
  if (shooter == nullptr) return false;
  if (shooter->error_meters < kSureMeters && !soldier.IsMagazineBelow(0.3F) &&
      act.FireAt(shooter->head(), "keeping its attacker down"))
    return true;
  if (const auto place = FindHidingPlace(soldier, shooter->position, kOutOfLineMeters))
    act.ClaimPosition(place->at);
  return false;
}

class FightAsOne : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.fights_as_one = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (!soldier.armed() || soldier.target == nullptr) return Pass("it has no target, or no gun");
    if (!soldier.IsInFirefight()) return Pass("its squad is in no firefight");
    const float longest_wait =
        soldier.HoldsItsGround() ? soldier.tactics().contact_seconds : wait_seconds_;
    if (soldier.SecondsSince(soldier.target->tick) > longest_wait)
      return Fade("its target has been hidden for too long");
    return Want(soldier.HoldsItsGround() ? "its squad is holding its ground"
                                         : "its squad has the upper hand");
  }

  void Resume(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.next_choice = 0;
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.SeeWith(Awareness::kCombat);
    ChoosePost(soldier, act, memory);
    if (!soldier.HoldsCover()) return FightWithoutPost(soldier, act);
    act.KeepPosition();
    const bool was_at_post = memory.at_post;
    memory.at_post = was_at_post
                         ? IsAtPost(soldier.mind.position, soldier.position(), false)
                         : Distance(soldier.position(), soldier.mind.position.at.position) < 0.5F;
    if (!memory.at_post) return MakeForPost(soldier, act, memory);
    act.Halt();
    if (!was_at_post) memory.steady_until = soldier.now() + soldier.Ticks(kSettleInSeconds);
    HoldPost(soldier, act, memory);
  }

 private:
  void ChoosePost(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Mind& mind = soldier.mind;
    const bool lost_it = memory.has_post && !soldier.HoldsCover();
    const bool flanked = memory.at_post && !memory.is_up && soldier.IsNews(mind.beliefs.hurt_tick);
    const bool is_due = soldier.now() >= memory.next_choice && !soldier.reviewing &&
                        !(memory.at_post && mind.assignment.relied_on);
    if (!lost_it && !flanked && !is_due) {
      if (soldier.why != nullptr) FindFightingPost(soldier, posts_, memory.out_of_reach);
      return;
    }
    memory.next_choice = soldier.now() + soldier.Ticks(soldier.behavior.choice_seconds);
    // A friend leaves it no room to step between hiding and firing.
    if (memory.at_post && soldier.self.held_up) {
      memory.out_of_reach = mind.position.cover;
      act.DropPosition();
    }
    const Place post = FindFightingPost(soldier, posts_, memory.out_of_reach);
    memory.has_post = post.exists();
    if (soldier.HoldsCover() && post.cover == mind.position.cover) return;
    memory = {.next_choice = memory.next_choice,
              .has_post = post.exists(),
              .out_of_reach = memory.out_of_reach};
    if (post.exists()) {
      act.ClaimPosition(post.at, post.cover);
    } else if (soldier.HoldsCover()) {
      act.Halt();
      act.DropPosition();
    }
  }

  // While its squad holds its ground, it lies in wait for a hidden target, and does not go to him.
  void FightWithoutPost(const Soldier& soldier, Actions& act) const {
    const Contact& target = *soldier.target;
    const bool has_shot = act.Engage(target, soldier.Ticks(1));
    if (has_shot && HadBetterKneel(soldier)) {
      act.Halt();
      return act.Crouch();
    }
    if (target.visible || soldier.SecondsSince(target.seen_tick) < 1 || !soldier.HoldsItsGround())
      return act.FightInTheOpen(target, has_shot && !soldier.HoldsCover());
    if (AnswerHiddenFire(soldier, act)) return;
    if (soldier.mind.position.assigned) {
      act.KeepPosition();
      act.ReachPosition(Gait::kRun, 0.4F);
      if (IsMakingHeadway(soldier)) return;
      if (soldier.mind.navigator.under_way()) act.DropPosition();
    }
    act.Halt();
    act.Crouch();
    if (soldier.IsMagazineBelow(reload_share_)) act.Reload();
    if (soldier.why != nullptr) soldier.why->trigger = "lying in wait";
  }

  static void MakeForPost(const Soldier& soldier, Actions& act, Memory& memory) {
    memory.is_up = false;
    const bool has_shot = soldier.SeesTarget() && act.Engage(*soldier.target);
    if (has_shot && (HasAFreeShot(soldier) || CanOutshoot(soldier))) return act.Halt();
    act.ReachPosition(Gait::kRun, 0);
    if (IsMakingHeadway(soldier)) return;
    // It is held up, fell short, or was pushed away.
    if (soldier.mind.navigator.under_way()) memory.out_of_reach = soldier.mind.position.cover;
    act.Halt();
    act.DropPosition();
    memory.has_post = false;
  }

  void HoldPost(const Soldier& soldier, Actions& act, Memory& memory) const {
    const float seconds = std::min(soldier.SecondsSince(soldier.last_turn), 1.0F);
    const float rewind = soldier.self.weapon_skill->cover_ramp_rewind;
    memory.shown_seconds = Clamp(memory.shown_seconds + (memory.is_up ? 1 : -rewind) * seconds, 0,
                                 soldier.context.rules.longest_ramp_seconds);
    const bool is_low =
        soldier.magazine().reserve != 0 &&
        (memory.is_up ? soldier.self.rounds == 0 : soldier.IsMagazineBelow(reload_share_));
    const bool is_up = !is_low && !soldier.self.reloading && WantsToBeUp(soldier, memory);
    if (is_up && !memory.is_up)
      memory.steady_until = soldier.now() + soldier.Ticks(kLeastUpSeconds);
    memory.is_up = is_up;
    act.ThinkAgainBy(memory.steady_until);

    const Cover& cover = soldier.covers()[soldier.mind.position.cover];
    const bool in_place = act.StepTo(is_up ? cover.fire.position : cover.hide.position);
    if (is_up) return FireFromPost(soldier, act);
    act.Crouch(cover.kind == CoverKind::kLow);
    if (is_low) act.Reload();
    const FireOrders& orders = soldier.mind.fire_orders;
    if (orders.pins && in_place && !is_low) {
      const float eye_meters = soldier.archetype.body.height_meters * kEyeShare;
      act.FireBlind(Raised(cover.fire.position, eye_meters), orders.mark);
    } else {
      act.Aim(*soldier.target);
    }
    if (soldier.why != nullptr)
      soldier.why->trigger = orders.pins ? "giving covering fire" : "keeping down";
  }

  bool WantsToBeUp(const Soldier& soldier, Memory& memory) const {
    constexpr float kPressingSeconds = 3;
    const Contact& target = *soldier.target;
    if (Distance(target.position, soldier.position()) < stand_and_fight_meters_ &&
        soldier.SecondsSince(target.tick) < kPressingSeconds)
      return true;
    const bool is_steady = soldier.now() < memory.steady_until;
    const bool keeps_down = soldier.mind.fire_orders.keeps_down;
    if (!memory.is_up) return !is_steady && !keeps_down && !soldier.self.pinned;
    // The one who draws the fire ducks, and leaves the rest to shoot.
    const bool may_duck = !is_steady && !CanOutshoot(soldier);
    if (soldier.self.pinned ||
        (may_duck && IsDrawingFire(soldier, 0.5F) && memory.shown_seconds > duck_seconds_)) {
      memory.steady_until = soldier.now() + soldier.Ticks(hide_seconds_);
      return false;
    }
    if (!keeps_down || HasAFreeShot(soldier)) return true;
    memory.steady_until = 0;
    return false;
  }

  PostSettings posts_{.range_meters = Number("post_range"),
                      .shot_weight = Number("shot_weight"),
                      .flanked_shots = Number("flanked_shots"),
                      .shots_per_second = Number("shots_per_second"),
                      .closest_meters = Number("closest_range")};
  float duck_seconds_ = Number("duck_after");
  float hide_seconds_ = Number("hide_time");
  float stand_and_fight_meters_ = Number("stand_and_fight_range");
  float wait_seconds_ = Number("wait_time");
  float reload_share_ = Number("reload_below");
};

SkillMaker Maker() { return MakeSkill<FightAsOne, Memory>; }

}  // namespace enfilade::firefight_skill
