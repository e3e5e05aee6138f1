#include "core/sim/mode/objectives.h"

#include <algorithm>

#include "core/sim/entities/bases.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

// Each further soldier in an area adds this share of one's speed, up to the most.
constexpr float kHelperShare = 0.5F;
constexpr float kFastestCapture = 2;
constexpr float kLeastBaseMeters = 3;

// One objective's part of a tick.
class ObjectiveWorker {
 public:
  ObjectiveWorker(const Frame& frame, Objective& objective)
      : frame_(frame),
        rules_(frame.model.rules),
        state_(frame.state),
        objective_(objective),
        setup_(objective.setup),
        status_(objective.status) {}

  void Work() {
    switch (setup_.kind) {
      case ObjectiveKind::kHold:
        return Hold();
      case ObjectiveKind::kUse:
        return Use();
      case ObjectiveKind::kCarry:
        return status_.whereabouts == Whereabouts::kCarried ? Carry() : Lie();
      case ObjectiveKind::kEscort:
        return Escort();
      case ObjectiveKind::kDestroy:
        return Destroy();
    }
  }

 private:
  const Body& BodyOf(Slot slot) const { return state_.world.bodies[slot]; }
  void Report(Slot actor, std::string_view change) const {
    ReportChange(rules_, objective_, actor, change, state_);
  }

  bool MayTake(Slot slot) const {
    return status_.owner == kNoFaction ||
           Contains(rules_.factions[status_.owner].enemies, BodyOf(slot).faction);
  }

  // Those who can put a hand on something that lies there, and not through a wall.
  std::vector<Slot> ThoseInReachOf(Vec3 place) const {
    std::vector<Slot> slots =
        ThoseAt(rules_, state_, {place, setup_.area.radius_meters, setup_.area.height_meters});
    std::erase_if(slots, [&](Slot slot) {
      return !IsInSight(frame_.world(), BodyOf(slot).eye(), Raised(place, 1));
    });
    return slots;
  }

  float StepOfProgress() const {
    return 1 / static_cast<float>(rules_.rate.Period(setup_.seconds));
  }

  void Advance(Slot slot, float speed, std::string_view change) {
    constexpr float kWhole = 0.9999F;  // The steps may add up to a little less than 1.
    status_.taker = BodyOf(slot).faction;
    status_.progress += speed * StepOfProgress();
    if (status_.progress < kWhole) return;
    status_ = {.owner = status_.taker, .position = setup_.area.base};
    Report(slot, change);
  }

  // Progress stands while enemies share the area, and runs back unless its side is alone there.
  void Hold() {
    const std::vector<Slot> inside = ThoseAt(rules_, state_, setup_.area);
    FactionSet present = 0;
    FactionSet hated = 0;
    for (const Slot slot : inside) {
      present |= Only(BodyOf(slot).faction);
      hated |= rules_.factions[BodyOf(slot).faction].enemies;
    }
    status_.contested = (present & hated) != 0;
    if (status_.contested) return;
    const auto taker = std::ranges::find_if(inside, [&](Slot slot) {
      return MayTake(slot) &&
             (status_.taker == kNoFaction || status_.taker == BodyOf(slot).faction);
    });
    const float helpers = std::max(static_cast<float>(inside.size()) - 1, 0.0F);
    const float speed = std::min(1 + kHelperShare * helpers, kFastestCapture);
    if (taker != inside.end()) return Advance(*taker, speed, "captured");
    status_.progress = std::max(status_.progress - speed * StepOfProgress(), 0.0F);
    if (status_.progress == 0) status_.taker = kNoFaction;
  }

  // Releasing `use`, or firing, resets the progress.
  void Use() {
    for (const Slot slot : ThoseInReachOf(setup_.area.base)) {
      const Intent& intent = state_.intents[slot];
      if ((intent.use || intent.uses_objective) && !intent.fire && MayTake(slot) &&
          (status_.taker == kNoFaction || status_.taker == BodyOf(slot).faction))
        return Advance(slot, 1, "used");
    }
    status_.taker = kNoFaction;
    status_.progress = 0;
  }

  bool CarriesSomething(Slot slot) const {
    return std::ranges::any_of(state_.mode.objectives, [&](const Objective& other) {
      return other.setup.active && other.setup.kind == ObjectiveKind::kCarry &&
             other.status.carrier.slot == slot;
    });
  }

  void GoHome(Slot actor, std::string_view change) {
    status_ = {.owner = status_.owner, .position = setup_.area.base};
    Report(actor, change);
  }

  void Lie() {
    const bool is_dropped = status_.whereabouts == Whereabouts::kDropped;
    for (const Slot slot : ThoseInReachOf(status_.position)) {
      const Body& body = BodyOf(slot);
      if (MayTake(slot) && !CarriesSomething(slot)) {
        status_.whereabouts = Whereabouts::kCarried;
        status_.carrier = {slot, body.generation};
        status_.taker = body.faction;
        return Report(slot, "taken");
      }
      if (is_dropped && body.faction == status_.owner) return GoHome(slot, "returned");
    }
    if (is_dropped && state_.tick - objective_.dropped_tick >= rules_.rate.Ticks(setup_.seconds))
      GoHome(kNoSlot, "returned");
  }

  bool IsAtDestination(const Body& carrier) const {
    const auto is_at = [&](Vec3 place, float meters) {
      return Cylinder{place, meters, setup_.area.height_meters}.Contains(carrier.position());
    };
    if (setup_.has_destination) return is_at(setup_.destination, setup_.area.radius_meters);
    bool has_its_own = false;
    for (const Objective& own : state_.mode.objectives) {
      if (!own.setup.active || own.setup.kind != ObjectiveKind::kCarry ||
          own.status.owner != carrier.faction)
        continue;
      has_its_own = true;
      if (own.status.whereabouts == Whereabouts::kInPlace &&
          own.setup.area.Contains(carrier.position()))
        return true;
    }
    return !has_its_own &&
           std::ranges::any_of(
               BasesOf(frame_.model, state_, carrier.faction), [&](const Base& base) {
                 return is_at(base.at.position, std::max(base.radius_meters, kLeastBaseMeters));
               });
  }

  void Carry() {
    const Slot slot = status_.carrier.slot;
    const Body& body = BodyOf(slot);
    const bool is_same_life = body.generation == status_.carrier.generation;
    if (is_same_life && body.alive()) {
      // It would be out of reach, if it fell from one who is on a ladder or in the air.
      if (!body.traversal.active()) status_.position = body.position();
      if (IsAtDestination(body)) GoHome(slot, "delivered");
      return;
    }
    status_ = {
        .owner = status_.owner, .whereabouts = Whereabouts::kDropped, .position = status_.position};
    objective_.dropped_tick = state_.tick;
    Report(is_same_life ? slot : kNoSlot, "dropped");
  }

  // It waits for its subject to be in the match.
  void Escort() {
    if (!status_.carrier.valid()) {
      const std::optional<Slot> slot = state_.roster.Find(setup_.subject);
      if (!slot || !BodyOf(*slot).alive()) return;
      status_.whereabouts = Whereabouts::kCarried;
      status_.carrier = {*slot, BodyOf(*slot).generation};
      status_.taker = BodyOf(*slot).faction;
    }
    const Slot slot = status_.carrier.slot;
    const Body& body = BodyOf(slot);
    if (!body.in_play()) {
      status_.whereabouts = Whereabouts::kLost;
      return Report(slot, "destroyed");
    }
    status_.carrier.generation = body.generation;
    status_.position = body.position();
    if (!body.alive() || !setup_.area.Contains(body.position())) return;
    status_.whereabouts = Whereabouts::kDone;
    Report(slot, "delivered");
  }

  void Destroy() {
    const auto breaking = std::ranges::find_if(state_.events, [&](const Event& event) {
      const auto* broken = event.As<PropBrokenEvent>();
      return broken != nullptr && broken->prop == setup_.subject;
    });
    const bool broke_now = breaking != state_.events.end();
    if (!broke_now && state_.world.blockers[*BlockerNamed(rules_, setup_.subject)].health > 0)
      return;
    status_.whereabouts = Whereabouts::kLost;
    Report(broke_now ? breaking->actor : kNoSlot, "destroyed");
  }

  const Frame& frame_;
  const Rules& rules_;
  State& state_;
  Objective& objective_;
  const ObjectiveSetup& setup_;
  ObjectiveStatus& status_;
};

}  // namespace

bool HasObjectivesInPlay(const State& state) {
  return std::ranges::any_of(state.mode.objectives, [](const Objective& objective) {
    return objective.setup.active && !objective.status.is_over();
  });
}

std::vector<Slot> ThoseAt(const Rules& rules, const State& state, const Cylinder& area) {
  std::vector<Slot> slots;
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    const Body& body = state.world.bodies[slot];
    if (body.alive() && Contains(rules.sides, body.faction) && area.Contains(body.position()))
      slots.push_back(slot);
  }
  return slots;
}

void ReportChange(const Rules& rules, const Objective& objective, Slot actor,
                  std::string_view change, State& state) {
  v1::Event event;
  v1::ObjectiveChanged& changed = *event.mutable_objective_changed();
  changed.set_objective(objective.setup.name);
  if (objective.status.owner != kNoFaction)
    changed.set_owner(rules.factions[objective.status.owner].name);
  changed.set_change(std::string(change));
  AddEvent(actor, event, state);
}

void WorkObjectives(const Frame& frame) {
  for (Objective& objective : frame.state.mode.objectives) {
    if (objective.setup.active && !objective.status.is_over())
      ObjectiveWorker(frame, objective).Work();
  }
}

}  // namespace enfilade
