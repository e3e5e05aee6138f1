#include "core/mind/combat/targeting.h"

#include <algorithm>

#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

float VulnerabilityWeight(const TargetingRules& rules, const Appearance& appearance) {
  if (appearance.firing_blind) return rules.vuln_weight_blind_fire_cover;
  if (appearance.cover == CoverUse::kHidden) return rules.vuln_weight_cover;
  if (appearance.cover == CoverUse::kPeeking) return rules.vuln_weight_peek;
  switch (appearance.motion) {
    case Motion::kRunning:
      return rules.vuln_weight_run;
    case Motion::kRolling:
      return rules.vuln_weight_roll;
    case Motion::kAimMoving:
      return rules.vuln_weight_aim_move;
    case Motion::kStill:
    case Motion::kWalking:
      return rules.vuln_weight_standing;
  }
  return 0;
}

bool IsAimingAt(const Contact& contact, Vec3 position) {
  constexpr float kCosineOfTenDegrees = 0.985F;
  const Vec2 towards = Normalized(Flat(position - contact.position));
  return Dot(contact.appearance.heading, towards) > kCosineOfTenDegrees;
}

void AddTeamTerms(const Assessor& assessor, const Contact& contact, float distance, Tally& tally) {
  const TargetingRules& rules = assessor.rules;
  float nearest = distance;
  float farthest = distance;
  int others = 0;
  assessor.blackboard.ForEachTargeting(contact.track, [&](const Teammate& teammate) {
    if (teammate.slot == assessor.slot) return;
    if (Distance(teammate.at.position, assessor.position) > rules.relative_search_meters) return;
    const float theirs = Distance(teammate.at.position, contact.position);
    nearest = std::min(nearest, theirs);
    farthest = std::max(farthest, theirs);
    ++others;
  });
  const float share = farthest > nearest ? (farthest - distance) / (farthest - nearest) : 1;
  tally.Add("relative_distance", rules.relative_distance_weight * share);
  tally.Add("dog_pile", rules.relative_dog_pile_weight * static_cast<float>(others));
}

enum class News : uint8_t { kStale, kFresh, kInSight };

News NewsOf(const Soldier& soldier, const Contact& contact) {
  if (contact.visible) return News::kInSight;
  return soldier.now() - contact.tick > soldier.targeting().stale_ticks ? News::kStale
                                                                        : News::kFresh;
}

// A target that has only just gone out of sight may well be back in a moment.
bool HasJustLostTarget(const Soldier& soldier) {
  constexpr float kMomentSeconds = 0.5F;
  const Contact* target = soldier.mind.beliefs.Find(soldier.mind.target.track);
  return target != nullptr && !target->visible &&
         soldier.SecondsSince(target->seen_tick) < kMomentSeconds;
}

// Empty if the contact may be scored.
std::string_view RejectionOf(const Soldier& soldier, const Contact& contact, News best_news) {
  const TargetingRules& rules = soldier.targeting();
  const float squared = DistanceSquared(soldier.position(), contact.position);
  if (squared < Square(rules.min_meters)) return "nearer than min_distance";
  if (squared > Square(rules.max_meters)) return "farther than max_distance";
  if (best_news == News::kFresh && NewsOf(soldier, contact) == News::kStale)
    return "lost for longer than stale_time, while there is fresh word of another";
  if (best_news == News::kInSight && !contact.visible &&
      soldier.now() - contact.seen_tick > rules.stale_ticks) {
    return "lost for longer than stale_time, while another is in sight";
  }
  return "";
}

Track BestTarget(const Soldier& soldier) {
  const Beliefs& beliefs = soldier.mind.beliefs;
  const Assessor assessor{soldier.targeting(),
                          soldier.blackboard,
                          soldier.self.slot,
                          soldier.position(),
                          soldier.mind.target.track,
                          beliefs.last_shooter,
                          soldier.armed() ? std::span<const Track>() : soldier.mind.reach.beyond};
  News best_news = News::kStale;
  for (const Contact& contact : beliefs.contacts) {
    if (best_news == News::kInSight) break;
    if (contact.track != kNoTrack && RejectionOf(soldier, contact, News::kStale).empty())
      best_news = std::max(best_news, NewsOf(soldier, contact));
  }

  const bool just_lost = HasJustLostTarget(soldier);
  Track best = kNoTrack;
  float best_score = -kInfinity;
  for (const Contact& contact : beliefs.contacts) {
    if (contact.track == kNoTrack) continue;
    TargetRecord record{contact.track};
    record.rejection = RejectionOf(soldier, contact, best_news);
    if (just_lost && !contact.visible && contact.track != assessor.present_target)
      record.rejection = "hidden, while its target was in sight a moment ago";
    if (record.rejection.empty()) {
      record.score =
          ScoreTarget(assessor, contact, soldier.why != nullptr ? &record.terms : nullptr);
      if (record.score > best_score) best = contact.track;
      best_score = std::max(best_score, record.score);
    }
    if (soldier.why != nullptr) soldier.why->targets.push_back(std::move(record));
  }
  return best;
}

bool HasNewcomerMuchNearer(const Soldier& soldier, const Contact& target) {
  constexpr float kMuchNearerShare = 0.7F;
  const Contact* newcomer = soldier.mind.beliefs.Find(soldier.mind.beliefs.newcomer);
  return newcomer != nullptr &&
         Distance(newcomer->position, soldier.position()) <
             kMuchNearerShare * Distance(target.position, soldier.position());
}

bool EvaluationIsDue(const Soldier& soldier, const Contact* target) {
  if (soldier.reviewing) return false;
  const TargetChoice& choice = soldier.mind.target;
  const Beliefs& beliefs = soldier.mind.beliefs;
  const bool visible = target != nullptr && target->visible;
  const bool gone = choice.track != kNoTrack && target == nullptr;
  // One who comes into view just after a wound may well be the cause of it.
  const bool wants_news = !visible || soldier.SecondsSince(beliefs.hurt_tick) < 1;
  return soldier.now() >= choice.next_evaluation || gone || (choice.was_visible && !visible) ||
         (soldier.IsNews(beliefs.hurt_tick) &&
          (!visible || beliefs.last_shooter != choice.track)) ||
         (soldier.IsNews(beliefs.news_tick) &&
          (wants_news || HasNewcomerMuchNearer(soldier, *target)));
}

}  // namespace

float ScoreTarget(const Assessor& assessor, const Contact& contact, std::vector<Term>* terms) {
  const TargetingRules& rules = assessor.rules;
  const float distance = Distance(assessor.position, contact.position);
  const float nearness = (rules.max_meters - distance) / (rules.max_meters - rules.min_meters);

  Tally tally(terms);
  tally.Add("distance", rules.distance_weight * nearness);
  if (contact.track == assessor.present_target) tally.Add("sticky", rules.sticky_factor);
  if (contact.track == assessor.last_shooter) tally.Add("last_shot_me", rules.last_shot_me_weight);
  if (contact.appearance.is_player) tally.Add("player", rules.player_weight);
  if (contact.appearance.preferred) tally.Add("preferred", rules.preferred_target_weight);
  if (distance <= rules.close_range_meters) tally.Add("close_range", rules.close_range_bonus);
  if (contact.visible) {
    tally.Add("visibility", rules.visibility_weight);
    if (contact.appearance.in_melee) tally.Add("in_melee", rules.in_melee_bonus);
    tally.Add("vulnerability", VulnerabilityWeight(rules, contact.appearance));
    if (IsAimingAt(contact, assessor.position))
      tally.Add("targeting_me", rules.targeting_me_weight);
  }
  // Outweighs all the standard terms, so that any enemy within reach comes first.
  constexpr float kOutOfReachWeight = -300;
  if (std::ranges::count(assessor.out_of_reach, contact.track) > 0)
    tally.Add("out_of_reach", kOutOfReachWeight);
  AddTeamTerms(assessor, contact, distance, tally);
  return tally.total();
}

void UpdateTarget(MutableSoldier& soldier) {
  TargetChoice& choice = soldier.mind.target;
  Beliefs& beliefs = soldier.mind.beliefs;
  if (EvaluationIsDue(soldier, beliefs.Find(choice.track))) {
    beliefs.ForgetOlderThan(soldier.now() - soldier.archetype.vision.memory_ticks);
    choice.track = BestTarget(soldier);
    beliefs.PutFirst(choice.track);
    choice.next_evaluation = soldier.now() + soldier.targeting().period_ticks;
  } else if (soldier.why != nullptr) {
    BestTarget(soldier);  // Only for the explanation: it has no side effects.
  }
  soldier.target = beliefs.Find(choice.track);
  choice.was_visible = soldier.SeesTarget();
}

}  // namespace enfilade
