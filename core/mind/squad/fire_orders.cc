// What a squad's leader calls out in a firefight: when to come up, and whom to keep down.

#include <algorithm>

#include "core/mind/combat/fire_control.h"
#include "core/mind/positions/fighting_posts.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/squad/maneuvers.h"

namespace enfilade {
namespace {

// Enemies make a front if their bearings from the squad agree this well, from 0 to 1.
constexpr float kLeastFront = 0.6F;
// A stalemate adds the weight of ground once in each such time.
constexpr float kPressingRampSeconds = 15;
// Covering fire goes only at an enemy who was there this lately, and is placed this well.
constexpr float kPinNewsSeconds = 3;
constexpr float kPinErrorMeters = 2;
// A thrower is covered, and his mark kept in place, for about a fuse.
constexpr float kThrowCoveredSeconds = 3;
constexpr float kLongestVolleySeconds = 10;
// Having found a melee about it, the squad does not look again for this long.
constexpr float kMeleeSeconds = 8;

struct Front {
  int enemies = 0;
  bool is_one_front = false;
};

Front FrontBefore(const Team& team) {
  const Soldier& leader = team.leader;
  const Vec3 center = team.Center();
  const Tick oldest = leader.now() - leader.Ticks(team.tactics().contact_seconds);
  Front front;
  Vec2 bearings(0);
  for (const Contact& contact : leader.mind.beliefs.contacts) {
    if (contact.track == kNoTrack || contact.tick < oldest) continue;
    ++front.enemies;
    bearings += Normalized(Flat(contact.position - center));
  }
  front.is_one_front = Length(bearings) > kLeastFront * static_cast<float>(front.enemies);
  return front;
}

// Whether many friends about it are facing every way, so that no cover is safe for long.
bool IsAmidAMelee(const Soldier& leader) {
  constexpr float kAboutMeters = 60;
  constexpr int kLeastCrowd = 12;
  constexpr float kLeastAgreement = 0.7F;
  int friends = 0;
  // Whole numbers add up alike in any order.
  glm::ivec2 headings(0);
  leader.blackboard.ForEachNear(leader.position(), kAboutMeters, [&](const Teammate& teammate) {
    ++friends;
    headings += glm::ivec2(teammate.heading * 100.0F);
  });
  return friends >= kLeastCrowd &&
         Length(Vec2(headings)) < kLeastAgreement * 100 * static_cast<float>(friends);
}

bool IsPosted(const Member& member) {
  return IsAtPost(member.mind->position, member.position(), member.mind->navigator.under_way());
}

// Whether the squad is giving more hits than it takes, by enough to stay up for.
bool IsWinningTheExchange(const Team& team) {
  constexpr float kCoveredTargetShare = 0.6F;
  constexpr float kLeastLead = 0.15F;
  const Soldier& leader = team.leader;
  const float up_seconds = leader.SecondsSince(team.squad.firefight.volley_tick);
  const float enemy_aim =
      Clamp01(up_seconds / std::max(leader.context.rules.longest_ramp_seconds, 1.0F));
  float lead = 0;
  for (const Member& member : team.members) {
    const Contact& target = member.activity->target;
    if (!target.visible) continue;
    const float chance = ExpectedHitChance(leader, Distance(target.position, member.position()));
    lead += chance * (target.appearance.cover == CoverUse::kNone ? 1 : kCoveredTargetShare);
    if (leader.SecondsSince(member.mind->beliefs.shot_at_tick) < 0.7F && IsPosted(member))
      lead -= 1.5F * chance * enemy_aim;
  }
  return lead > kLeastLead;
}

void TimeVolleys(const Team& team) {
  Firefight& fight = team.squad.firefight;
  const float seconds = team.leader.SecondsSince(fight.volley_tick);
  const bool is_over = fight.is_up
                           ? seconds >= team.tactics().volley_seconds &&
                                 (seconds > kLongestVolleySeconds || !IsWinningTheExchange(team))
                           : seconds >= team.tactics().volley_pause_seconds;
  if (!is_over) return;
  fight.is_up = !fight.is_up;
  fight.volley_tick = team.leader.now();
}

bool NeedsCovering(const Team& team, const Member& member) {
  const Assignment& assignment = member.assignment();
  const bool is_sent = assignment.role == Role::kFlank || assignment.role == Role::kMove;
  return (is_sent && !assignment.done) || (IsInCover(member) && !IsPosted(member)) ||
         team.leader.SecondsSince(member.mind->throw_turn_tick) < kThrowCoveredSeconds;
}

// It spares its last magazines, and a weapon that is too slow or too dear to waste.
bool CanPin(const Rules& rules, const Member& member) {
  if (member.self.weapon_skill == nullptr || !IsPosted(member)) return false;
  const Magazine& magazine = member.self.magazines[member.self.held];
  const WeaponRules& weapon = rules.weapons[magazine.weapon];
  return weapon.projectile == kNoProjectile &&
         (magazine.endless() || magazine.reserve >= 2 * weapon.magazine);
}

// Spreads the guns that are down over the enemies who could fire back.
void AssignMarks(const Team& team, float news_seconds) {
  constexpr float kRunnerShare = 0.3F;
  constexpr float kSameMarkFactor = 1.3F;
  const Soldier& leader = team.leader;
  const std::vector<Contact>& contacts = leader.mind.beliefs.contacts;
  std::array<float, kMaxContacts> guns_on{};
  for (const Member& member : team.members) {
    if (!CanPin(leader.context.rules, member)) continue;
    FireOrders& orders = member.mind->fire_orders;
    const Cover& cover = leader.covers()[member.mind->position.cover];
    const Vec3 eye = Raised(cover.fire.position, kBakedEyeMeters);
    size_t best = contacts.size();
    float most = 0;
    for (size_t i = 0; i < contacts.size(); ++i) {
      const Contact& enemy = contacts[i];
      const float age = leader.SecondsSince(enemy.tick);
      if (enemy.track == kNoTrack || age > news_seconds || enemy.error_meters > kPinErrorMeters)
        continue;
      const float chance = ExpectedHitChance(leader, Distance(enemy.position, member.position()));
      const float worth = (0.2F + chance) / (1 + age / kPinNewsSeconds) / (1 + guns_on.at(i)) *
                          (Length(enemy.appearance.velocity) > 2 ? kRunnerShare : 1) *
                          (Distance(enemy.aim_point(), orders.mark) < 1 ? kSameMarkFactor : 1);
      if (chance == 0 || worth <= most || Dot(cover.facing, Flat(enemy.position - eye)) <= 0 ||
          !leader.IsClear(eye, enemy.head()) || IsBehindGlass(leader, eye, enemy.head()))
        continue;
      most = worth;
      best = i;
    }
    if (best == contacts.size()) continue;
    ++guns_on.at(best);
    orders.pins = true;
    orders.mark = contacts[best].aim_point();
  }
}

// Throughout an advance by bounds, all who can do so stay down and keep the enemy down.
void OrderOverwatch(const Team& team) {
  AssignMarks(team, kKeptDownSeconds);
  for (const Member& member : team.members) {
    FireOrders& orders = member.mind->fire_orders;
    orders.keeps_down = orders.pins;
  }
}

float SecondsOfStalemate(const Team& team) {
  const auto& deaths = team.leader.mind.beliefs.deaths;
  const Tick began = team.squad.firefight.began;
  return team.leader.SecondsSince(deaths.empty() ? began
                                                 : std::max<Tick>(began, deaths.back().tick));
}

// A retreat has its own rules, and so have those who hold a room.
bool MayFightAsOne(const Team& team) {
  const Soldier& leader = team.leader;
  return team.size() > 1 && leader.armed() && !leader.mind.IsPullingBack() &&
         team.plan().maneuver != Maneuver::kPullBack &&
         !(leader.zone && leader.regions()[leader.region()].is_room());
}

}  // namespace

void GiveFireOrders(const Team& team) {
  const Soldier& leader = team.leader;
  const SquadTactics& tactics = team.tactics();
  Firefight& fight = team.squad.firefight;
  const Front front = MayFightAsOne(team) ? FrontBefore(team) : Front();
  if (front.enemies == 0) {
    fight = {};
  } else if (IsAmidAMelee(leader)) {
    fight = {.melee_until = leader.now() + leader.Ticks(kMeleeSeconds)};
    return;
  } else if (fight.began == kNever) {
    fight = {.began = leader.now(), .volley_tick = leader.now(), .is_up = true};
  }
  fight.enemies = front.enemies;
  fight.is_on = front.is_one_front && SecondsOfStalemate(team) <= tactics.patience_seconds;
  if (!fight.is_on) return;

  const bool upper_hand = static_cast<float>(team.size()) >=
                          tactics.upper_hand_odds * static_cast<float>(front.enemies);
  const float pressing =
      std::max(SecondsOfStalemate(team) - tactics.press_after_seconds, 0.0F) / kPressingRampSeconds;
  const float ground_weight = (upper_hand ? 1 + pressing : pressing) * tactics.ground_weight;
  // An advance by bounds takes its ground in its own time.
  const bool is_bounding = team.plan().maneuver == Maneuver::kAdvance;
  const bool takes_ground = leader.behavior.range_weight > 0 && !is_bounding;
  TimeVolleys(team);
  const bool keeps_down = !upper_hand && !fight.is_up && tactics.volley_pause_seconds > 0;
  for (const Member& member : team.members) {
    FireOrders& orders = member.mind->fire_orders;
    if (orders.keeps_down != keeps_down && !is_bounding && IsPosted(member))
      member.activity->Wake();
    orders = {.in_firefight = true,
              .upper_hand = upper_hand,
              .keeps_down = keeps_down,
              .ground_weight = takes_ground ? ground_weight : 0,
              .mark = orders.mark};
  }
  if (!tactics.covering_fire) return;
  if (is_bounding) return OrderOverwatch(team);
  const bool is_about_to_rise =
      keeps_down &&
      leader.SecondsSince(fight.volley_tick) > tactics.volley_pause_seconds - tactics.pin_seconds;
  const auto needs_covering = [&](const Member& member) { return NeedsCovering(team, member); };
  if (is_about_to_rise || std::ranges::any_of(team.members, needs_covering))
    AssignMarks(team, kPinNewsSeconds);
}

}  // namespace enfilade
