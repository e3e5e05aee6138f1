// resupply: fetches health, rounds, grenades or a weapon, when the need outweighs the way and its
// risk.
#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "core/mind/combat/weapon_choice.h"
#include "core/mind/navigation/danger.h"
#include "core/mind/navigation/workspace.h"
#include "core/mind/skills/skill.h"

namespace enfilade::resupply_skill {

struct Memory {
  bool going = false;
  Item goal;
  Vec3 unreached{0};  // The last item that it could not get, which it leaves alone for a time.
  Tick unreached_tick = kLongAgo;
  ENFILADE_FIELDS(Memory, (1, going), (2, goal), (3, unreached), (4, unreached_tick));
};

struct Need {
  float amount = 0;  // From 0 to 1.
  std::string_view reason;
  bool desperate = false;  // It has nothing to fight with, and goes whatever the way costs.
};

struct Offer {
  Item item;
  Need need;
  float score = 0;
};

constexpr float kUnreachedSeconds = 20;
constexpr float kFightSeconds = 3;
constexpr size_t kMostWaysSearched = 3;
constexpr int kMostExpansions = 1500;
// What it supposes of a way that is too long to search, or leads over a link.
constexpr float kUnknownWayFactor = 2;
// On its way, it gives up only when the score has fallen to minus this share of the need.
constexpr float kPersistence = 0.3F;

float ShareOf(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }

bool IsInAFight(const Soldier& soldier) {
  const Tick latest = std::max(soldier.mind.beliefs.shot_at_tick,
                               soldier.target != nullptr ? soldier.target->tick : kLongAgo);
  return soldier.SecondsSince(latest) < kFightSeconds;
}

bool IsBelievedThere(const Soldier& soldier, const Item& item) {
  const auto known = std::ranges::find(soldier.faction.items, item, &KnownItem::item);
  return known != soldier.faction.items.end() && known->IsThere(soldier.now());
}

bool IsLeftToAFriend(const Soldier& soldier, Vec3 place) {
  bool taken = false;
  soldier.blackboard.ForEachNear(
      place, FlatDistance(soldier.position(), place), [&](const Teammate& nearer) {
        taken = taken || (nearer.slot != soldier.self.slot &&
                          nearer.announcement.destination.position == place);
      });
  return taken;
}

class Resupply : public SkillBase {
 public:
  static constexpr SkillTraits kTraits{.keeps_memory = true, .needs_items = true};

  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& memory) const {
    const bool due = soldier.IsDue(soldier.armed() ? search_seconds_ : search_seconds_ / 2);
    if (memory.going) return BidToGoOn(soldier, memory.goal, due);
    constexpr std::string_view kNotDue = "its next search for supplies is not due";
    if (!due && soldier.why == nullptr) return Pass(kNotDue);
    const std::optional<Offer> best = FindBest(soldier, memory);
    if (!best) return Pass("it knows of nothing that is worth fetching");
    return due ? BidFor(best->need) : Pass(kNotDue);
  }

  void Enter(const Soldier& soldier, Actions& /*act*/, Memory& memory) const {
    const std::optional<Offer> best = FindBest(soldier, memory);
    memory.going = best.has_value();
    if (best) memory.goal = best->item;
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (!memory.going) {
      act.Halt();
      Enter(soldier, act, memory);
      if (!memory.going) return;
    }
    const bool fighting = IsInAFight(soldier);
    if (soldier.mind.navigator.progress == Progress::kIdle) {
      act.GoTo({.goal = {memory.goal.position, memory.goal.polygon},
                .urgent = fighting,
                .tactical = soldier.target != nullptr});
    }
    if (!soldier.mind.navigator.under_way())
      memory = {.unreached = memory.goal.position, .unreached_tick = soldier.now()};
    if (fighting) act.SeeWith(Awareness::kCombat);
    if (soldier.armed() && soldier.SeesTarget()) act.Engage(*soldier.target);
  }

  void Exit(const Soldier& /*soldier*/, Actions& /*act*/, Memory& memory) const {
    memory.going = false;
  }

 private:
  Bid BidFor(const Need& need) const { return Want(need.reason, need.desperate ? 1 : usual_urge_); }

  Bid BidToGoOn(const Soldier& soldier, const Item& goal, bool due) const {
    if (!IsBelievedThere(soldier, goal)) return Pass("what it was fetching has been taken");
    const Need need = NeedFor(soldier, goal);
    if (need.amount == 0) return Pass("it no longer needs what it was fetching");
    if (need.desperate || (!due && soldier.why == nullptr)) return BidFor(need);
    const float score = Weigh(soldier, goal, need);
    return due && score < -kPersistence * need.amount * range_meters_
               ? Pass("the way has come to cost more than it needs the item")
               : BidFor(need);
  }

  Need NeedForHealth(const Soldier& soldier, int given) const {
    const ArchetypeRules& archetype = soldier.archetype;
    const int missing = archetype.health - soldier.self.health;
    const float left = ShareOf(soldier.self.health, archetype.health);
    if (given == 0 || missing <= 0 || left >= health_below_ || archetype.regen_per_second > 0)
      return {};
    return {(1 - left) * Lerp(0.5F, 1, Clamp01(ShareOf(given, missing))), "it is hurt"};
  }

  // Its first weapon counts most.
  Need NeedForRounds(const Soldier& soldier, const Supplies& supplies) const {
    constexpr float kShareOfExtraWeapon = 0.3F;
    Need need{0, "it is short of rounds"};
    for (const Magazine& magazine : soldier.self.magazines) {
      if (magazine.endless() || (supplies.rounds == 0 && supplies.weapon != magazine.weapon))
        continue;
      if (!soldier.armed()) return {1, "it has no rounds left", true};
      const float left = ShareOf(magazine.loaded + magazine.reserve,
                                 soldier.context.rules.weapons[magazine.weapon].capacity());
      const float weight = &magazine == soldier.self.magazines.data() ? 1 : kShareOfExtraWeapon;
      if (left < rounds_below_) need.amount = std::max(need.amount, weight * Square(1 - left));
    }
    return need;
  }

  Need NeedForWeapon(const Soldier& soldier, WeaponId weapon) const {
    const std::span<const Magazine> own = soldier.self.magazines;
    const int skill = soldier.context.rules.SkillFor(soldier.archetype, weapon);
    const bool has_room =
        own.size() < kMaxWeaponSlots || std::ranges::any_of(own, &Magazine::spent);
    if (skill < 0 || !has_room || std::ranges::count(own, weapon, &Magazine::weapon) > 0) return {};
    if (!soldier.armed()) return {1, "it has nothing to fight with", true};
    for (const float meters : {6.0F, 20.0F, 50.0F}) {
      const float worth = WorthOfWeapon(soldier, {weapon, static_cast<int16_t>(skill)}, meters);
      const auto is_worse = [&](const Magazine& one) {
        return one.spent() || WorthOfWeapon(soldier, one, meters) < worth;
      };
      if (std::ranges::all_of(own, is_worse)) return {weapon_need_, "it knows of a better weapon"};
    }
    return {};
  }

  Need NeedForGrenades(const Soldier& soldier) const {
    const std::span<const int> counts = soldier.self.grenades;
    for (size_t slot = 0; slot < counts.size(); ++slot) {
      if (counts[slot] == 0 &&
          soldier.context.rules.grenades[soldier.archetype.grenades[slot]].carried > 0)
        return {grenade_need_, "it is out of grenades"};
    }
    return {};
  }

  // The greatest of the needs that the item would meet.
  Need NeedFor(const Soldier& soldier, const Item& item) const {
    const Supplies supplies = soldier.context.rules.SuppliesOf(item.pickup, item.weapon);
    const Need health = NeedForHealth(soldier, supplies.health);
    if (soldier.self.turret != kNoTurret) return health;
    return std::ranges::max({NeedForRounds(soldier, supplies), health,
                             supplies.weapon ? NeedForWeapon(soldier, *supplies.weapon) : Need(),
                             supplies.grenades > 0 ? NeedForGrenades(soldier) : Need()},
                            {}, &Need::amount);
  }

  float CostOfAMeter(const Soldier& soldier) const {
    if (IsInAFight(soldier)) return fight_cost_;
    const Mind& mind = soldier.mind;
    const bool busy = mind.orders.order.kind == OrderKind::kAdvance || mind.IsPullingBack() ||
                      mind.task.running() || soldier.target != nullptr;
    return busy ? busy_cost_ : 1;
  }

  float Weigh(const Soldier& soldier, const Item& item, const Need& need) const {
    const PointId from = soldier.PointNear(soldier.here());
    const PointId to = soldier.PointNear({item.position, item.polygon});
    std::vector<ReachedPoint> way;
    if (from != kNoPoint && to != kNoPoint) {
      way = soldier.workspace.tactical_search.FindWay(soldier, Danger(soldier, RiskMode::kTable),
                                                      from, to, kMostExpansions, 0);
    }
    const float straight = Distance(soldier.position(), item.position);
    const float meters =
        way.empty() ? kUnknownWayFactor * straight : std::max(way.back().meters, straight);
    float exposed_meters = way.empty() && IsInAFight(soldier) ? straight : 0;
    for (size_t i = 1; i < way.size(); ++i)
      exposed_meters += way[i].risk * (way[i].meters - way[i - 1].meters);

    ItemRecord record{item};
    Tally tally(soldier.why != nullptr ? &record.terms : nullptr);
    tally.Add("need", need.amount * range_meters_);
    tally.Add("way", -meters * CostOfAMeter(soldier));
    tally.Add("exposure", IsInAFight(soldier) ? -exposed_meters * exposure_cost_ : 0);
    record.score = tally.total();
    Record(soldier, record);
    return tally.total();
  }

  static void Record(const Soldier& soldier, const ItemRecord& record) {
    if (soldier.why != nullptr &&
        std::ranges::count(soldier.why->items, record.item, &ItemRecord::item) == 0)
      soldier.why->items.push_back(record);
  }

  static std::string_view FaultOf(const Soldier& soldier, const Memory& memory,
                                  const KnownItem& known) {
    const Vec3 place = known.item.position;
    if (!known.IsThere(soldier.now())) return "it is known to have been taken";
    if (!soldier.MayStandAt(place)) return "it is outside its zone";
    if (place == memory.unreached &&
        soldier.SecondsSince(memory.unreached_tick) < kUnreachedSeconds)
      return "it has just failed to get there";
    return "";
  }

  // Each is scored as if the way were straight and safe, which no search could better.
  std::vector<Offer> ListOffers(const Soldier& soldier, const Memory& memory) const {
    std::vector<Offer> offers;
    const float cost = CostOfAMeter(soldier);
    for (const KnownItem& known : soldier.faction.items) {
      const float meters = Distance(soldier.position(), known.item.position);
      if (meters * cost > range_meters_ && soldier.armed() && soldier.why == nullptr) continue;
      const Need need = NeedFor(soldier, known.item);
      if (need.amount == 0) continue;
      const float score = need.amount * range_meters_ - meters * cost;
      std::string_view fault = FaultOf(soldier, memory, known);
      if (fault.empty() && score <= 0 && !need.desperate) fault = "it is too far for the need";
      if (fault.empty() && IsLeftToAFriend(soldier, known.item.position))
        fault = "a nearer friend is going for it";
      if (fault.empty()) {
        offers.push_back({known.item, need, score});
      } else {
        Record(soldier, {.item = known.item, .score = score, .rejection = fault});
      }
    }
    return offers;
  }

  std::optional<Offer> FindBest(const Soldier& soldier, const Memory& memory) const {
    const auto rank = [](const Offer& offer) {
      return std::pair(offer.need.desperate, offer.score);
    };
    std::vector<Offer> offers = ListOffers(soldier, memory);
    std::ranges::stable_sort(offers, std::greater(), rank);
    offers.resize(std::min(offers.size(), kMostWaysSearched));
    std::optional<Offer> best;
    for (Offer& offer : offers) {
      if (best && rank(offer) <= rank(*best)) break;
      offer.score = Weigh(soldier, offer.item, offer.need);
      if ((offer.score > 0 || offer.need.desperate) && (!best || rank(offer) > rank(*best)))
        best = offer;
    }
    return best;
  }

  float range_meters_ = Number("range");
  float health_below_ = Number("health_below");
  float rounds_below_ = Number("rounds_below");
  float grenade_need_ = Number("grenade_need");
  float weapon_need_ = Number("weapon_need");
  float busy_cost_ = Number("busy_cost");
  float fight_cost_ = Number("fight_cost");
  float exposure_cost_ = Number("exposure_cost");
  float usual_urge_ = Number("usual_urge");
  float search_seconds_ = Number("search_interval");
};

SkillMaker Maker() { return MakeSkill<Resupply, Memory>; }

}  // namespace enfilade::resupply_skill
