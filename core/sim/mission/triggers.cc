#include "core/sim/mission/triggers.h"

#include <set>

#include "core/sim/entities/lifecycle.h"
#include "core/sim/event_messages.h"

namespace enfilade {
namespace {

bool SetsOff(const Rules& rules, const TriggerRules& trigger, const Character& character) {
  const std::string& who = trigger.who;
  return who == "anyone" || who == character.group || who == character.name ||
         who == rules.factions[character.faction].name;
}

std::vector<Slot> WhoIsInside(const Frame& frame, const TriggerRules& trigger) {
  const State& state = frame.state;
  // The grid has the bodies where they were when the tick began, so the search is widened.
  const float reach = trigger.bounds.radius_meters + frame.scratch.index.Reach(1);
  std::vector<Slot> inside;
  frame.scratch.index.grid().ForEachNear(Flat(trigger.bounds.base), reach, [&](const auto& point) {
    const Body& body = state.world.bodies[point.id];
    if (body.in_play() && trigger.Contains(body.position()) &&
        SetsOff(frame.model.rules, trigger, state.roster.characters[point.id]))
      inside.push_back(point.id);
  });
  std::ranges::sort(inside);
  return inside;
}

std::vector<Slot> Without(const std::vector<Slot>& all, const std::vector<Slot>& some) {
  std::vector<Slot> rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

void WatchTrigger(const Frame& frame, const TriggerRules& rules, TriggerState& trigger) {
  State& state = frame.state;
  std::vector<Slot> inside = WhoIsInside(frame, rules);
  std::vector<Slot> pressing;
  std::ranges::copy_if(inside, std::back_inserter(pressing), [&](Slot slot) {
    return rules.usable && state.intents[slot].use && state.world.bodies[slot].alive();
  });
  v1::Event event;
  for (const Slot slot : Without(trigger.inside, inside)) {
    event.mutable_trigger_left()->set_trigger(rules.name);
    AddEvent(slot, event, state);
  }
  for (const Slot slot : Without(inside, trigger.inside)) {
    event.mutable_trigger_entered()->set_trigger(rules.name);
    if (!trigger.spent) AddEvent(slot, event, state);
    trigger.spent = rules.once && !rules.usable;
  }
  for (const Slot slot : Without(pressing, trigger.pressing)) {
    event.mutable_used()->set_trigger(rules.name);
    if (!trigger.spent) AddEvent(slot, event, state);
    trigger.spent = rules.once;
  }
  trigger.inside = std::move(inside);
  trigger.pressing = std::move(pressing);
}

void WatchGroups(State& state) {
  std::set<std::string> bereaved;
  for (const Event& event : state.events) {
    if (event.As<KilledEvent>() != nullptr && !IsStanding(state, event.actor))
      bereaved.insert(state.roster.characters[event.actor].group);
  }
  bereaved.erase("");
  for (Slot slot = 0; slot < state.slots() && !bereaved.empty(); ++slot) {
    if (IsStanding(state, slot)) bereaved.erase(state.roster.characters[slot].group);
  }
  for (const std::string& group : bereaved) {
    v1::Event event;
    event.mutable_group_wiped_out()->set_group(group);
    AddEvent(kNoSlot, event, state);
  }
}

}  // namespace

void WatchForTriggers(const Frame& frame) {
  const std::vector<TriggerRules>& rules = frame.model.rules.mission.triggers;
  for (size_t i = 0; i < rules.size(); ++i) {
    TriggerState& trigger = frame.state.mission.triggers[i];
    if (!trigger.spent) WatchTrigger(frame, rules[i], trigger);
  }
  WatchGroups(frame.state);
}

}  // namespace enfilade
