#include "core/sim/mode/call_outs.h"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

constexpr std::array kCallNames = {
    "contact",        "reloading",    "grenade",       "smoke",          "flanking_left",
    "flanking_right", "covering",     "falling_back",  "man_down",       "following",
    "holding",        "attacking",    "defending",     "gathering",      "fetching",
    "escorting",      "intercepting", "objective_won", "objective_lost", "objective_threatened",
    "carrier_seen"};

constexpr float kVoiceMeters = 30;
// The same thing is not said again for this long, and nothing is said over another's words.
constexpr float kRepeatSeconds = 10;
constexpr float kSpeakingSeconds = 2;
// In a great battle, the rest go unsaid.
constexpr size_t kMostRecentCalls = 128;

bool IsByRadio(CallKind kind) { return kind >= CallKind::kAttacking; }

bool WouldBeDrownedOut(const SpokenCall& call, Vec3 speaker, float seconds,
                       const RecentCall& recent) {
  const auto kind = static_cast<CallKind>(recent.kind);
  const bool is_for_same_ears =
      IsByRadio(kind) || IsByRadio(call.kind) || Distance(recent.position, speaker) < kVoiceMeters;
  if (!is_for_same_ears) return false;
  const bool is_answer = call.kind == CallKind::kFollowing || call.kind == CallKind::kHolding;
  if (kind == call.kind && recent.objective == call.objective)
    return !is_answer || seconds < kSpeakingSeconds;
  return seconds < kSpeakingSeconds && call.kind < CallKind::kObjectiveWon && !is_answer;
}

bool CanSpeak(const Body& body) { return body.alive() && !body.is_player; }

SpokenCall FlankingCall(const Mind& mind, Vec3 own, const std::string& reason) {
  const Vec2 ahead = Flat(mind.assignment.watch - own);
  const Vec3 place = mind.assignment.place.at.position;
  if (Dot(Flat(place - own), Perpendicular(ahead)) > 0)
    return {CallKind::kFlankingRight, "Flanking right", reason, place};
  return {CallKind::kFlankingLeft, "Flanking left", reason, place};
}

std::optional<SpokenCall> CallFor(const Model& model, const State& state, const Event& event) {
  const Mind& mind = state.minds[event.actor];
  const Vec3 own = state.world.bodies[event.actor].position();
  if (event.As<IdentifiedEvent>() != nullptr) {
    const Contact* contact = mind.beliefs.Find(mind.beliefs.newcomer);
    const auto identified = std::ranges::count_if(
        mind.beliefs.contacts, [](const Contact& one) { return one.track != kNoTrack; });
    if (contact == nullptr || identified > 1) return std::nullopt;
    return SpokenCall{CallKind::kContact, "Contact", "it has seen an enemy, and knew of no other",
                      contact->position};
  }
  if (const auto* thrown = event.As<GrenadeThrownEvent>()) {
    if (model.rules.projectiles[thrown->projectile].damage > 0)
      return SpokenCall{CallKind::kGrenade, "Grenade out", "friends must keep clear of it", own};
    return SpokenCall{CallKind::kSmoke, "Smoke out", "friends can move behind it", own};
  }
  if (const auto* change = event.As<ManeuverChangedEvent>();
      change != nullptr && static_cast<Maneuver>(change->maneuver) == Maneuver::kPullBack)
    return SpokenCall{CallKind::kFallingBack, "Fall back", change->reason, own};
  if (event.As<SkillChangedEvent>() != nullptr && mind.assignment.role == Role::kFlank &&
      !mind.assignment.done && mind.orders.squad != kNoSquad)
    return FlankingCall(mind, own, state.squads[mind.orders.squad].plan.reason);
  return std::nullopt;
}

void CallOutWhatHasBegun(const Model& model, Slot slot, State& state) {
  const Body& body = state.world.bodies[slot];
  if (!CanSpeak(body) || body.action_tick != state.tick) return;
  const Mind& mind = state.minds[slot];
  if (body.action == Action::kReload && state.activities[slot].target.track != kNoTrack) {
    CallOut(model, slot,
            {CallKind::kReloading, "Reloading", "its gun is out of the fight for a moment",
             body.position()},
            state);
  } else if (body.action == Action::kBlindFire && mind.fire_orders.pins) {
    CallOut(model, slot,
            {CallKind::kCovering, "Covering fire", "its squad is about to move or to come up",
             mind.fire_orders.mark},
            state);
  }
}

}  // namespace

void CallOut(const Model& model, Slot speaker, const SpokenCall& call, State& state) {
  const Body& body = state.world.bodies[speaker];
  if (!model.rules.call_outs || !CanSpeak(body)) return;
  const auto age = [&](const RecentCall& one) {
    return model.rules.rate.Seconds(state.tick - one.tick);
  };
  std::vector<RecentCall>& calls = state.commanders[body.faction].calls;
  std::erase_if(calls, [&](const RecentCall& one) { return age(one) >= kRepeatSeconds; });
  const auto drowns_it = [&](const RecentCall& one) {
    return WouldBeDrownedOut(call, body.position(), age(one), one);
  };
  if ((calls.size() >= kMostRecentCalls && !IsByRadio(call.kind)) ||
      std::ranges::any_of(calls, drowns_it))
    return;
  calls.push_back({state.tick, static_cast<uint8_t>(call.kind), call.objective, body.position()});

  v1::Event event;
  v1::CalledOut& out = *event.mutable_called_out();
  out.set_call(kCallNames.at(static_cast<int>(call.kind)));
  out.set_text(call.text);
  out.set_reason(call.reason);
  if (call.objective != kNoObjective)
    out.set_objective(state.mode.objectives[call.objective].setup.name);
  SetPoint(call.at, *out.mutable_at());
  out.set_range(IsByRadio(call.kind) ? 0 : kVoiceMeters);
  AddEvent(speaker, event, state);
}

void CallOutByNearest(const Model& model, FactionId faction, const SpokenCall& call, State& state) {
  Slot nearest = kNoSlot;
  float least = IsByRadio(call.kind) ? kInfinity : kVoiceMeters;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (body.faction != faction || !CanSpeak(body) || Distance(body.position(), call.at) >= least)
      continue;
    least = Distance(body.position(), call.at);
    nearest = slot;
  }
  if (nearest != kNoSlot) CallOut(model, nearest, call, state);
}

std::string SpokenName(const ObjectiveSetup& objective) {
  if (objective.name.size() <= 2) return absl::AsciiStrToUpper(objective.name);
  return "the " + absl::StrReplaceAll(objective.name, {{"_", " "}});
}

void CallOutTheFight(const Frame& frame) {
  State& state = frame.state;
  const Model& model = frame.model;
  // Calls are added to the list that is being read.
  for (size_t i = 0, count = state.events.size(); i < count; ++i) {
    const Slot actor = state.events[i].actor;
    if (actor == kNoSlot) continue;
    const Body& body = state.world.bodies[actor];
    if (state.events[i].As<KilledEvent>() != nullptr) {
      CallOutByNearest(
          model, body.faction,
          {CallKind::kManDown, "Man down", "a friend has fallen near it", body.position()}, state);
    } else if (const std::optional<SpokenCall> call = CallFor(model, state, state.events[i])) {
      CallOut(model, actor, *call, state);
    }
  }
  for (Slot slot = 0; slot < state.slots(); ++slot) CallOutWhatHasBegun(model, slot, state);
}

}  // namespace enfilade
