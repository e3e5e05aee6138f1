#include "server/replication/item_messages.h"

#include "core/sim/model.h"
#include "server/replication/points.h"

namespace enfilade {
namespace {

constexpr size_t kItemBytes = 180;

void ForEachItemShown(const Audience& audience, const TickFrame& frame, const auto& visit) {
  const std::vector<ItemView>* items = &frame.items;
  if (audience.kind == Audience::Kind::kFaction) items = &frame.believed_items.at(audience.faction);
  if (audience.kind == Audience::Kind::kPlayer && frame.players.at(audience.seat).under_fog)
    items = &frame.players.at(audience.seat).items_in_sight;
  for (const ItemView& item : *items) {
    if (audience.kind != Audience::Kind::kRegion || audience.region.Contains(item.position))
      visit(item);
  }
}

}  // namespace

v1::PickupInfo DescribePickup(const Model& model, int index) {
  const Rules& rules = model.rules;
  const PickupRules& pickup = rules.pickups[index];
  v1::PickupInfo out;
  out.set_name(pickup.name);
  WritePoint(model.ai.markup.pickups[index].position, *out.mutable_at());
  out.set_health(pickup.supplies.health);
  out.set_rounds(pickup.supplies.rounds);
  out.set_grenades(pickup.supplies.grenades);
  if (pickup.supplies.weapon) out.set_weapon(rules.weapons[*pickup.supplies.weapon].name);
  if (pickup.respawn_ticks != kNever)
    out.set_respawn_time(rules.rate.Seconds(pickup.respawn_ticks));
  return out;
}

void WriteItems(const v1::MatchInfo& info, const Audience& audience, const TickFrame& frame,
                SnapshotParts& parts) {
  ForEachItemShown(audience, frame, [&](const ItemView& item) {
    v1::Item& out = *parts.WithRoomFor(kItemBytes).add_items();
    if (item.pickup) out.set_pickup(info.pickups(*item.pickup).name());
    if (item.weapon) out.set_weapon(info.weapons(*item.weapon).name());
    WritePoint(item.position, *out.mutable_position());
  });
}

void PackItems(const Audience& audience, const TickFrame& frame, SnapshotParts& parts) {
  ForEachItemShown(audience, frame, [&](const ItemView& item) {
    auto& out = *parts.WithRoomFor(kItemBytes).mutable_effects()->mutable_items();
    out.Add(item.pickup ? *item.pickup + 1 : 0);
    out.Add(item.weapon ? *item.weapon + 1 : 0);
    PackVector(item.position, kStepsInMeter, out);
  });
}

}  // namespace enfilade
