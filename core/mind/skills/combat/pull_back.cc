#include "core/mind/skills/combat/pull_back.h"

#include "core/base/trig.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {

Bid PullBack::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (!soldier.mind.IsPullingBack()) return Pass("it has no order to pull back");
  const Role role = soldier.mind.assignment.role;
  if (role == Role::kMove || role == Role::kCover)
    return Pass("its squad is pulling back by bounds");
  return {0.94F, "it has an order to pull back"};
}

void PullBack::Update(Soldier& soldier, Memory& memory) const {
  const Order& order = soldier.mind.orders.order;
  const Navigator& navigator = soldier.mind.navigator;
  soldier.intent.awareness = Awareness::kCombat;
  if (fires_ && soldier.armed() && soldier.SeesTarget()) Engage(soldier, *soldier.target, 0);

  if (memory.order_number != order.number || navigator.progress == Progress::kIdle) {
    memory = {order.number, FacingOf(Flat(soldier.position() - order.goal))};
    GoTo(soldier, {.goal = {order.goal, order.polygon},
                   .arrive_meters = 2,
                   .urgent = true,
                   .tactical = true});
  } else if (!navigator.under_way()) {
    soldier.mind.CompleteOrder(soldier.here(), memory.facing_degrees);
    if (navigator.progress == Progress::kArrived)
      soldier.events.push_back({.kind = EventKind::kArrived, .actor = soldier.self.slot});
  }
}

}  // namespace enfilade
