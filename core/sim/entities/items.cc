#include "core/sim/entities/items.h"

#include <algorithm>
#include <utility>

#include "core/senses/item_sense.h"
#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

constexpr float kTakingMeters = 0.9F;
constexpr float kTakingRiseMeters = 1.2F;
// Past this many, the oldest dropped weapon vanishes.
constexpr size_t kMostDroppedWeapons = 256;
// Nobody can see how long a dropped weapon has left.
constexpr float kDroppedWeaponMemorySeconds = 30;

// Nobody can see how long ago a pickup was taken, so it is given its whole time to come back.
void BelieveTaken(const Rules& rules, Tick now, KnownItem& known) {
  if (known.item.dropped()) known.forget_tick = now;
  known.there_tick =
      known.item.dropped() ? kNever : now + rules.pickups[known.item.pickup].respawn_ticks;
}

// The living who stand over it, nearest first.
std::vector<Slot> ThoseOver(const Frame& frame, Vec3 place) {
  std::vector<std::pair<float, Slot>> over;
  const BodyIndex& index = frame.scratch.index;
  index.grid().ForEachNear(Flat(place), kTakingMeters + index.Reach(1), [&](const auto& point) {
    const Body& body = frame.state.world.bodies[point.id];
    const float meters = FlatDistance(body.position(), place);
    if (body.alive() && meters <= kTakingMeters &&
        std::abs(body.position().y - place.y) <= kTakingRiseMeters &&
        IsInSight(frame.world(), Raised(body.position(), 1), Raised(place, 1)))
      over.emplace_back(meters, point.id);
  });
  std::ranges::sort(over);
  std::vector<Slot> slots;
  slots.reserve(over.size());
  for (const auto& [meters, slot] : over) slots.push_back(slot);
  return slots;
}

// Returns whether the body had a use for it.
bool OfferItem(const Rules& rules, Slot slot, PlacedItem& placed, State& state) {
  const Item& item = placed.item;
  const Supplies supplies = rules.SuppliesOf(item.pickup, item.weapon);
  const int rounds = supplies.weapon && !item.dropped() ? rules.weapons[*supplies.weapon].capacity()
                                                        : placed.rounds;
  Body& body = state.world.bodies[slot];
  if (!GiveSupplies(rules, supplies, rounds, state.tick, body, state.world.guns[slot]))
    return false;

  if (item.dropped()) {
    placed.gone_tick = state.tick;
  } else {
    placed.there_tick = state.tick + rules.pickups[item.pickup].respawn_ticks;
  }
  state.events.push_back({slot, PickedUpEvent{item}});
  if (body.is_player) return true;
  state.activities[slot].Wake();
  std::vector<KnownItem>& known = state.factions[body.faction].items;
  if (const auto one = std::ranges::find(known, item, &KnownItem::item); one != known.end())
    BelieveTaken(rules, state.tick, *one);
  return true;
}

void NoticeItemsFor(const Frame& frame, FactionId faction) {
  State& state = frame.state;
  const Rules& rules = frame.model.rules;
  const Tick now = state.tick;
  const auto sees = [&](const Item& item) {
    return SeesItemPlace(frame.world(), frame.scratch.haze, state.intents, faction, item.position);
  };
  std::vector<KnownItem>& known = state.factions[faction].items;
  const size_t pickups = rules.pickups.size();
  for (size_t i = 0; i < pickups; ++i) {
    const bool is_there = state.world.items[i].IsThere(now);
    if (is_there == known[i].IsThere(now) || !sees(known[i].item)) continue;
    known[i].there_tick = now;
    if (!is_there) BelieveTaken(rules, now, known[i]);
  }

  const auto dropped = std::span(state.world.items).subspan(pickups);
  for (KnownItem& one : std::span(known).subspan(pickups)) {
    if (std::ranges::count(dropped, one.item, &PlacedItem::item) == 0 && sees(one.item))
      BelieveTaken(rules, now, one);
  }
  std::erase_if(known, [&](const KnownItem& one) { return one.forget_tick <= now; });
  for (const PlacedItem& placed : dropped) {
    if (std::ranges::count(known, placed.item, &KnownItem::item) == 0 && sees(placed.item))
      known.push_back({placed.item, now, now + rules.rate.Ticks(kDroppedWeaponMemorySeconds)});
  }
}

}  // namespace

void SetUpItems(const Model& model, State& state) {
  state.world.items.clear();
  for (FactionMind& faction : state.factions) faction.items.clear();
  for (const NavPoint& at : model.ai.markup.pickups) {
    const Item item{at.position, at.poly, static_cast<int>(state.world.items.size())};
    state.world.items.push_back({item});
    for (FactionMind& faction : state.factions) faction.items.push_back({item});
  }
}

void DropWeapon(const Model& model, Slot slot, State& state) {
  const Body& body = state.world.bodies[slot];
  const Gun& gun = state.world.guns[slot];
  const Tick ticks = model.rules.archetypes[body.archetype].dropped_weapon_ticks;
  if (ticks == 0 || !gun.armed() || gun.magazine().spent() || body.turret != kNoTurret) return;
  // A puppet may die far from any ground.
  const std::optional<NavPoint> ground = model.level->navmesh().Nearest(body.position(), 2);
  if (!ground) return;

  const Magazine& held = gun.magazine();
  std::vector<PlacedItem>& items = state.world.items;
  const size_t pickups = model.rules.pickups.size();
  if (items.size() - pickups >= kMostDroppedWeapons)
    items.erase(items.begin() + std::ssize(model.rules.pickups));
  items.push_back(
      {.item = {ground->position, ground->poly, kDroppedWeapon, held.weapon},
       .gone_tick = state.tick + ticks,
       .rounds = held.loaded + (held.endless() ? model.rules.weapons[held.weapon].reserve_rounds
                                               : held.reserve)});
}

void TakeItems(const Frame& frame) {
  State& state = frame.state;
  for (PlacedItem& placed : state.world.items) {
    if (!placed.IsThere(state.tick)) continue;
    for (const Slot slot : ThoseOver(frame, placed.item.position)) {
      if (OfferItem(frame.model.rules, slot, placed, state)) break;
    }
  }
  std::erase_if(state.world.items,
                [&](const PlacedItem& one) { return one.gone_tick <= state.tick; });
}

void NoticeItems(const Frame& frame) {
  const Rules& rules = frame.model.rules;
  if (!rules.has_items) return;
  for (size_t faction = 0; faction < rules.factions.size(); ++faction) {
    if (IsDue(frame.state.tick, faction, rules.rate.think_period())) NoticeItemsFor(frame, faction);
  }
}

}  // namespace enfilade
