#include "core/sim/mode/objective_news.h"

#include "core/senses/bystander_sense.h"
#include "core/sim/mode/call_outs.h"

namespace enfilade {
namespace {

constexpr float kObjectiveSightMeters = 50;

// One faction's look at one objective.
class ObjectiveWatcher {
 public:
  ObjectiveWatcher(const Frame& frame, FactionId faction, int index)
      : frame_(frame),
        state_(frame.state),
        faction_(faction),
        index_(index),
        setup_(state_.mode.objectives[index].setup),
        truth_(state_.mode.objectives[index].status),
        known_(state_.factions[faction].objectives[index]),
        looks_(IsDue(state_.tick, index, frame.model.rules.rate.think_period())) {}

  void Watch() {
    const ObjectiveStatus before = known_.status;
    const Tick located_before = known_.located_tick;
    if (IsPerceived()) LearnAll();
    LearnWhatIsPublic();
    NoticeItIsGone();

    const ObjectiveStatus& now = known_.status;
    const bool has_changed = now.owner != before.owner || now.whereabouts != before.whereabouts;
    if (has_changed) known_.changed_tick = state_.tick;
    if (has_changed || now.taker != before.taker) {
      state_.commanders[faction_].next_thought = 0;
      CallOutChange(before);
    } else if (IsEnemy(now.taker) && now.whereabouts == Whereabouts::kCarried &&
               known_.located_tick > located_before && !setup_.public_position) {
      Say(CallKind::kCarrierSeen, "Their man is here", "it can see him");
    }
  }

 private:
  bool IsFriend(int faction) const {
    return faction != kNoFaction &&
           Contains(frame_.model.rules.factions[faction_].friends, faction);
  }
  bool IsEnemy(int faction) const {
    return faction != kNoFaction &&
           Contains(frame_.model.rules.factions[faction_].enemies, faction);
  }

  void Locate() {
    known_.status.position = truth_.position;
    known_.located_tick = state_.tick;
  }

  void LearnWhatIsPublic() {
    ObjectiveStatus& status = known_.status;
    // An escort is no secret, and all hear of its end; but nobody is told where it sets out from.
    if (setup_.public_owner) {
      const bool sets_out =
          setup_.kind == ObjectiveKind::kEscort && status.whereabouts != truth_.whereabouts;
      if (sets_out) known_.located_tick = kLongAgo;
      if (status.owner != truth_.owner || status.whereabouts != truth_.whereabouts)
        status = {truth_.owner, truth_.whereabouts, status.position};
      if (truth_.whereabouts == Whereabouts::kCarried) status.taker = truth_.taker;
      if (truth_.whereabouts == Whereabouts::kInPlace) Locate();
    }
    if (setup_.public_progress && truth_.whereabouts == Whereabouts::kInPlace) {
      status.taker = truth_.taker;
      status.progress = truth_.progress;
      status.contested = truth_.contested;
    }
    if (setup_.public_position) {
      status.whereabouts = truth_.whereabouts;
      status.carrier = truth_.carrier;
      Locate();
    }
  }

  void LearnAll() {
    known_.status = truth_;
    if (!IsFriend(truth_.taker) && !setup_.public_position) known_.status.carrier = {};
    known_.located_tick = state_.tick;
  }

  bool AnyMemberNear(Vec3 place, const auto& test) const {
    bool found = false;
    frame_.scratch.index.grid().ForEachNear(
        Flat(place), kObjectiveSightMeters, [&](const auto& point) {
          const Body& body = state_.world.bodies[point.id];
          found = found || (body.alive() && body.faction == faction_ && test(point.id, body));
        });
    return found;
  }

  bool SeesPlace(Slot slot, const Body& body, Vec3 place) const {
    const Awareness awareness =
        body.is_player ? Awareness::kCombat : state_.intents[slot].awareness;
    return SeesGround(frame_.world(), frame_.scratch.haze, body, awareness, place);
  }

  bool IsPerceived() const {
    // A side knows what its own men are doing, and what they have just let fall.
    if (IsFriend(truth_.taker) || IsFriend(known_.status.taker)) return true;
    if (!looks_) return false;
    return AnyMemberNear(truth_.position, [&](Slot slot, const Body& body) {
      if (!truth_.carrier.valid()) return SeesPlace(slot, body, truth_.position);
      if (body.is_player) return SeesPlace(slot, body, Raised(truth_.position, 1));
      const SightTimer* timer = state_.eyes[slot].TimerFor(truth_.carrier.slot);
      return timer != nullptr && timer->seen && timer->body == truth_.carrier;
    });
  }

  // To see the place where a thing was, and not the thing, is to know that someone has it.
  void NoticeItIsGone() {
    ObjectiveStatus& status = known_.status;
    if (!looks_ || setup_.public_owner || setup_.kind != ObjectiveKind::kCarry ||
        status.whereabouts == Whereabouts::kCarried || known_.located_tick == state_.tick ||
        (truth_.whereabouts == status.whereabouts && truth_.position == status.position))
      return;
    if (AnyMemberNear(status.position, [&](Slot slot, const Body& body) {
          return SeesPlace(slot, body, status.position);
        }))
      status.whereabouts = Whereabouts::kCarried;
  }

  void Say(CallKind kind, const std::string& text, const char* reason) const {
    if (!Contains(frame_.model.rules.sides, faction_)) return;
    CallOutByNearest(frame_.model, faction_, {kind, text, reason, known_.status.position, index_},
                     state_);
  }

  void CallOutChange(const ObjectiveStatus& before) const {
    const ObjectiveStatus& now = known_.status;
    if (setup_.kind == ObjectiveKind::kEscort) return;
    const std::string name = SpokenName(setup_);
    const bool is_carried = now.whereabouts == Whereabouts::kCarried;
    const int has_it = is_carried ? now.taker : now.owner;
    if (is_carried || now.owner != before.owner) {
      if (IsFriend(has_it))
        Say(CallKind::kObjectiveWon, "We have " + name, "its side has taken it");
      if (IsEnemy(has_it))
        Say(CallKind::kObjectiveLost, "They have " + name, "the enemy has taken it");
    } else if (IsEnemy(now.taker)) {
      Say(CallKind::kObjectiveThreatened, "They are taking " + name, "the enemy has begun on it");
    }
  }

  const Frame& frame_;
  State& state_;
  const FactionId faction_;
  const int index_;
  const ObjectiveSetup& setup_;
  const ObjectiveStatus& truth_;
  KnownObjective& known_;
  const bool looks_;  // Eyes are used five times a second.
};

}  // namespace

void NoticeObjectives(const Frame& frame) {
  const std::vector<Objective>& objectives = frame.state.mode.objectives;
  for (size_t faction = 0; faction < frame.state.factions.size(); ++faction) {
    for (int index = 0; index < std::ssize(objectives); ++index) {
      if (objectives[index].setup.active) ObjectiveWatcher(frame, faction, index).Watch();
    }
  }
}

}  // namespace enfilade
