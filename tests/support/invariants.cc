#include "tests/support/invariants.h"

#include <algorithm>
#include <cmath>

#include <absl/strings/str_format.h>

namespace enfilade {
namespace {

constexpr float kPatienceSeconds = 25;
constexpr float kHeadwayMeters = 1;
// A change of skill from B back to A within this time of the one from A to B is an A-B-A. Nothing
// excuses one, not even a new enemy, so a soldier may have a few.
constexpr float kGoingBackSeconds = 2;
constexpr int kMostGoingBackAtOnce = 6;  // Within the same time.
constexpr float kLongWatchSeconds = 10;
constexpr int kMostGoingBackInLongWatch = 20;

template <typename T>
bool HoldsNan(const T& value) {
  bool found = false;
  if constexpr (std::is_floating_point_v<T>) {
    found = std::isnan(value);
  } else if constexpr (Variant<T>) {
    found = std::visit([](const auto& held) { return HoldsNan(held); }, value);
  } else if constexpr (Record<T>) {
    ForEachField<T>([&](const auto& field) { found = found || HoldsNan(value.*field.member); });
  } else if constexpr (!Scalar<T> && !Text<T>) {
    for (const auto& element : value) found = found || HoldsNan(element);
  }
  return found;
}

}  // namespace

const char* Invariants::FaultOfPlace(const Level& level, const Body& body, const Record& record) {
  if (body.is_puppet || body.traversal.active()) return nullptr;
  const Vec3 here = body.position();
  if (Distance(level.navmesh().NearestIn(body.at.poly, Flat(here)).position, here) > 0.05F)
    return "is off the navmesh";
  constexpr float kWaistMeters = 1;
  const bool through =
      !record.on_link &&
      level.bvh().Occluded(Raised(record.position, kWaistMeters), Raised(here, kWaistMeters));
  return through ? "went through a wall" : nullptr;
}

// A claim on a distant place that it is not nearing keeps its friends out of that place for
// nothing.
const char* Invariants::FaultOfHeadway(const Model& model, const State& state, Slot slot,
                                       Record& record) {
  const Vec3 here = state.world.bodies[slot].position();
  const bool pushing = state.intents[slot].move != Vec2(0);
  const bool claiming = Distance(state.announcements[slot].destination.position, here) > 3;
  if ((!pushing && !claiming) || Distance(here, record.anchor) > kHeadwayMeters) {
    record.anchor = here;
    record.anchor_tick = state.tick;
  }
  if (state.tick - record.anchor_tick < model.rules.rate.Ticks(kPatienceSeconds)) return nullptr;
  return pushing ? "is stuck" : "has leaked a claim";
}

const char* Invariants::FaultOfSkills(TickRate rate, const State& state, Slot slot,
                                      Record& record) {
  std::deque<SkillChange>& changes = record.skill_changes;
  for (const Event& event : state.events) {
    const auto* change = event.As<SkillChangedEvent>();
    if (change == nullptr || event.actor != slot) continue;
    const bool goes_back = !changes.empty() && changes.back().from == change->to &&
                           state.tick - changes.back().tick <= rate.Ticks(kGoingBackSeconds);
    changes.push_back({state.tick, change->from, change->to, change->reason, goes_back});
  }
  while (!changes.empty() && state.tick - changes.front().tick > rate.Ticks(kLongWatchSeconds))
    changes.pop_front();
  const auto going_back_within = [&](float seconds) {
    return std::ranges::count_if(changes, [&](const SkillChange& change) {
      return change.goes_back && state.tick - change.tick <= rate.Ticks(seconds);
    });
  };
  const bool flaps = going_back_within(kGoingBackSeconds) > kMostGoingBackAtOnce ||
                     going_back_within(kLongWatchSeconds) > kMostGoingBackInLongWatch;
  return flaps ? "flaps between skills" : nullptr;
}

const char* Invariants::FaultOfSquad(const State& state, Slot slot) {
  const int squad = state.minds[slot].orders.squad;
  const auto lists_it = [&](const Squad& one) { return std::ranges::count(one.members, slot) > 0; };
  const bool agrees =
      squad == state.roster.characters[slot].orders.squad &&
      std::ranges::count_if(state.squads, lists_it) == (squad == kNoSquad ? 0 : 1) &&
      (squad == kNoSquad ||
       (lists_it(state.squads.at(squad)) && state.squads[squad].members.size() > 1));
  return agrees ? nullptr : "is not in the squad that it thinks";
}

std::optional<std::string> Invariants::Check(const Model& model, const State& state,
                                             bool teleported) {
  const TickRate rate = model.rules.rate;
  if (IsDue(state.tick, 0, rate.Period(0.2)) && HoldsNan(state))
    return absl::StrFormat("tick %d: the state holds NaN", state.tick);

  records_.resize(state.slots());
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    const char* fault = nullptr;
    Record& record = records_[slot];
    if (!body.alive() || record.generation != body.generation)
      record = {body.generation, body.position(), true, body.position(), state.tick};
    if (teleported) record.position = body.position();
    if (body.alive()) {
      fault = FaultOfPlace(*model.level, body, record);
      if (fault == nullptr && !body.is_player) fault = FaultOfHeadway(model, state, slot, record);
      if (fault == nullptr && !body.is_player) fault = FaultOfSkills(rate, state, slot, record);
      if (fault == nullptr) fault = FaultOfSquad(state, slot);
    } else if (body.turret != kNoTurret && state.tick > body.life_tick) {
      fault = "is dead and keeps its turret";
    }
    record.position = body.position();
    record.on_link = body.traversal.active();
    if (fault == nullptr) continue;
    const Arbiter& arbiter = state.minds[slot].arbiter;
    std::string text = absl::StrFormat("tick %d: %s %s at (%.2f, %.2f, %.2f), in %s because %s",
                                       state.tick, state.roster.characters[slot].name, fault,
                                       body.position().x, body.position().y, body.position().z,
                                       model.ai.names[arbiter.running], arbiter.reason);
    for (const SkillChange& change : record.skill_changes) {
      absl::StrAppendFormat(&text, "\n  at %d, %s: %s", change.tick, model.ai.names[change.to],
                            change.reason);
    }
    return text;
  }
  return std::nullopt;
}

}  // namespace enfilade
