// grenade_avoidance: runs from a grenade that it knows of, and keeps away until the burst. It gets
// out of a rocket's way as well.
#include <algorithm>
#include <optional>

#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/positions/hiding.h"
#include "core/mind/skills/skill.h"

namespace enfilade::grenade_avoidance_skill {

struct Memory {
  Tick fled_tick = kLongAgo;  // When it last chose a refuge.
  bool dodged = false;        // It was of something fired, and more may be on the way.
  ENFILADE_FIELDS(Memory, (1, fled_tick), (2, dodged));
};

// Refuges are weighed in seconds of travel.
constexpr float kSecondsForAnyHarm = 4;
constexpr float kSecondsForFullHarm = 20;
constexpr float kSecondsForPassingGrenade = 2;
constexpr float kSecondsForBeingSeen = 1.5F;
constexpr float kSecondsForTurningBack = 1;
constexpr float kSecondsForCrowding = 1;
constexpr float kSecondsSavedByCover = 2;

constexpr float kRefugeChoiceSeconds = 0.5F;

float WidestKnownBlast(const Soldier& soldier) {
  return std::ranges::max(soldier.mind.projectiles.known, {}, &KnownProjectile::blast_meters)
      .blast_meters;
}

bool IsLatestFired(const Soldier& soldier) {
  return soldier.context.rules.projectiles[soldier.mind.projectiles.known.back().percept.kind]
      .fired();
}

// The tactical points within reach and, if it is `flushed` out of a fight from cover, the other
// cover from which it could go on with that. Each score is the seconds that a straight way costs.
void ListRefuges(const Soldier& soldier, float reach_meters, bool flushed,
                 std::vector<PositionCandidate>& places) {
  const auto add = [&](NavPoint at, PointId point, CoverId cover) {
    const Vec3 halfway = (soldier.position() + at.position) / 2.0F;
    const float meters = Distance(soldier.position(), at.position);
    const float seconds = soldier.RunSeconds(meters) +
                          kSecondsForTurningBack * soldier.TurningBack(at.position) +
                          kSecondsForPassingGrenade *
                              NearnessToBursts(soldier.mind.projectiles, halfway, soldier.now()) -
                          (cover != kNoCover ? kSecondsSavedByCover : 0);
    places.push_back(
        {.at = at, .point = point, .cover = cover, .travel_meters = meters, .score = seconds});
  };
  places.clear();
  soldier.terrain().grid().ForEachNear(
      Flat(soldier.position()), reach_meters,
      [&](const auto& entry) { add(soldier.terrain()[entry.id].at, entry.id, kNoCover); });
  if (flushed && soldier.HoldsCover() && soldier.target != nullptr) {
    soldier.covers().grid().ForEachNear(
        Flat(soldier.position()), reach_meters, [&](const auto& entry) {
          const CoverSpot& spot = soldier.covers()[entry.id];
          if (FacesThreat(spot, soldier.target->position) && soldier.MayStandAt(spot.hide.position))
            add(spot.hide, spot.point, entry.id);
        });
  }
  std::ranges::sort(places, {},
                    [](const auto& one) { return std::tuple(one.score, one.point, one.cover); });
}

bool IsUselessCover(const Soldier& soldier, const PositionCandidate& place) {
  if (place.cover == kNoCover) return false;
  const bool is_low = soldier.covers()[place.cover].kind == CoverKind::kLow;
  const Vec3 head = Raised(place.at.position, is_low ? kBakedCrouchedHeadMeters : kBakedHeadMeters);
  return IsClaimedByFriend(soldier, place.at.position) ||
         IsSeenFrom(soldier, soldier.target->position, head, 0);
}

class GrenadeAvoidance : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    const std::vector<KnownProjectile>& known = soldier.mind.projectiles.known;
    const auto end = [&](const char* why) { return memory.dodged ? Fade(why) : Pass(why); };
    if (known.empty()) return end("it knows of no grenade");
    if (soldier.mind.arbiter.band < Band::kReflex && IsSteppingClear(soldier))
      return Pass("it is stepping out of the blast already");
    if (HarmAt(soldier, soldier.position()) > 0) {
      return Want(IsLatestFired(soldier) ? "a projectile is coming at it"
                                         : "a grenade is about to burst near it");
    }
    // The skill keeps running until the burst, since any other might lead the soldier back.
    const bool waiting = std::ranges::any_of(known, [&](const KnownProjectile& one) {
      return one.IsLive(soldier.now()) && one.learnt_tick <= memory.fled_tick &&
             Distance(one.burst, soldier.position()) < one.blast_meters + beyond_blast_meters_;
    });
    Bid bid = waiting ? Want("it is waiting for the burst") : end("it is clear of the blast");
    for (const KnownProjectile& one : known) {
      const Tick reacts = ReactionTick(soldier, one);
      const bool near =
          Distance(one.burst, soldier.position()) < one.blast_meters + margin_meters_ ||
          IsInItsWay(soldier, one, soldier.position());
      if (near && reacts > soldier.now()) bid.ask_again = std::min(bid.ask_again, reacts);
    }
    return bid;
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    act.IgnoreZone();  // The soldier may leave its zone to escape.
    act.SeeWith(Awareness::kCombat);
    const Navigator& navigator = soldier.mind.navigator;
    if (soldier.now() - memory.fled_tick >= soldier.Ticks(kRefugeChoiceSeconds)) {
      const Vec3 end = navigator.under_way() ? navigator.journey.goal.position : soldier.position();
      if (HarmAt(soldier, end) > 0) {
        memory.fled_tick = soldier.now();
        memory.dodged = IsLatestFired(soldier);
        // The enemy has the range of the place that he threw at, so it does not go back there.
        const bool flushed = soldier.mind.position.chosen && !memory.dodged;
        if (const std::optional<Place> refuge = FindRefuge(soldier, flushed)) {
          if (flushed) act.AbandonPositionFor(*refuge);
          act.GoTo({.goal = refuge->at, .arrive_meters = 0.2F, .urgent = true});
        }
      }
    }
    const bool has_shot = soldier.armed() && soldier.SeesTarget() && act.Engage(*soldier.target);
    act.Crouch(!has_shot && !navigator.under_way());
  }

 private:
  Tick ReactionTick(const Soldier& soldier, const KnownProjectile& known) const {
    return known.learnt_tick +
           soldier.Ticks(reaction_seconds_ * soldier.self.difficulty->reaction_factor);
  }

  bool IsInItsWay(const Soldier& soldier, const KnownProjectile& known, Vec3 feet) const {
    const Rules& rules = soldier.context.rules;
    if (!rules.projectiles[known.percept.kind].fired()) return false;
    const BodyRules& body = soldier.archetype.body;
    const Vec3 passing = NearestOnFlight(rules, known, feet, soldier.now());
    return Distance(passing, NearestOnSegment(feet, Raised(feet, body.height_meters), passing)) <
           body.radius_meters + margin_meters_;
  }

  float HarmAt(const Soldier& soldier, Vec3 feet) const {
    float harm = 0;
    for (const KnownProjectile& known : soldier.mind.projectiles.known) {
      if (soldier.now() < ReactionTick(soldier, known) || !known.IsLive(soldier.now())) continue;
      harm += IsInItsWay(soldier, known, feet)
                  ? 1
                  : soldier.airspace().BlastShare(known.burst, known.blast_meters + margin_meters_,
                                                  feet, soldier.archetype.body.height_meters);
    }
    return harm;
  }

  // As one does who has just tossed a grenade through a door.
  bool IsSteppingClear(const Soldier& soldier) const {
    constexpr float kStepsMeters = 3;
    constexpr float kSpareSeconds = 1.5F;
    const Navigator& navigator = soldier.mind.navigator;
    const Vec3 goal = navigator.journey.goal.position;
    const auto has_time = [&](const KnownProjectile& known) {
      return !known.IsLive(soldier.now()) ||
             known.IsLive(soldier.now() + soldier.Ticks(kSpareSeconds));
    };
    return navigator.under_way() && Distance(goal, soldier.position()) < kStepsMeters &&
           std::ranges::all_of(soldier.mind.projectiles.known, has_time) &&
           HarmAt(soldier, goal) == 0;
  }

  std::optional<Place> FindRefuge(const Soldier& soldier, bool flushed) const {
    const PointId start = soldier.PointNear(soldier.here());
    if (start == kNoPoint) return std::nullopt;
    const float reach = WidestKnownBlast(soldier) + margin_meters_ + beyond_blast_meters_;
    const Danger danger(soldier, RiskMode::kTable);
    TacticalSearch& search = soldier.workspace.tactical_search;
    search.BeginFlood(start, reach);

    std::vector<PositionCandidate>& places = soldier.workspace.candidates;
    ListRefuges(soldier, reach, flushed, places);

    // A search costs most, so the places out of harm's way are tried first.
    std::optional<Place> best;
    float least = kInfinity;
    for (const bool safe_only : {true, false}) {
      for (const PositionCandidate& place : places) {
        if (place.score + (safe_only ? 0 : kSecondsForAnyHarm) >= least) break;
        const float harm = HarmAt(soldier, place.at.position);
        float seconds =
            place.score + (harm > 0 ? kSecondsForAnyHarm + kSecondsForFullHarm * harm : 0);
        if (safe_only != (harm == 0) || seconds >= least || IsUselessCover(soldier, place))
          continue;
        const ReachedPoint* reached = search.Reach(soldier, danger, place.point);
        if (reached == nullptr) continue;
        seconds += soldier.RunSeconds(std::max(reached->meters - place.travel_meters, 0.0F)) +
                   kSecondsForBeingSeen * reached->risk;
        if (seconds < least && IsClaimedByFriend(soldier, place.at.position))
          seconds += kSecondsForCrowding;
        if (seconds >= least) continue;
        least = seconds;
        best = {place.at, place.cover};
      }
    }
    return best;
  }

  float reaction_seconds_ = Number("reaction_time");
  float margin_meters_ = Number("safety_margin");
  float beyond_blast_meters_ = Number("wait_range");
};

SkillMaker Maker() { return MakeSkill<GrenadeAvoidance, Memory>; }

}  // namespace enfilade::grenade_avoidance_skill
