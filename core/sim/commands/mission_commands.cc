#include "core/sim/commands/mission_commands.h"

#include <iterator>

#include "core/mind/arbiter/decide.h"
#include "core/sim/entities/downed.h"
#include "core/sim/entities/squads.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/sequences.h"
#include "core/sim/tuning.h"
#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

// Carries out commands that have passed their checks.
class MissionCommandRunner {
 public:
  MissionCommandRunner(const Model& model, State& state)
      : model_(model), rules_(model.rules), state_(state), mission_(state.mission) {}

  void Apply(const v1::Command& command) {
    if (const std::optional<TaskOrder> order = TaskOrderOf(command))
      return SetTask(order->who, *TaskOf(model_, order->step));
    switch (command.kind_case()) {
      case v1::Command::kStartMatch:
        if (mission_.stage == MissionStage::kWaiting) mission_.stage = MissionStage::kStarting;
        return;
      case v1::Command::kRevive:
        return Apply(command.revive());
      case v1::Command::kGiveWeapon:
        return Apply(command.give_weapon());
      case v1::Command::kGiveAmmunition:
        return Apply(command.give_ammunition());
      case v1::Command::kAddSkill:
        return Allow(command.add_skill().who(), command.add_skill().skill(), true);
      case v1::Command::kRemoveSkill:
        return Allow(command.remove_skill().who(), command.remove_skill().skill(), false);
      case v1::Command::kFormSquad:
        return Gather(command.form_squad().who(), /*first_stays=*/false);
      case v1::Command::kJoinSquad:
        return Gather(std::array{command.join_squad().squad_of(), command.join_squad().who()},
                      /*first_stays=*/true);
      case v1::Command::kLeaveSquad:
        for (const Slot slot : state_.roster.Resolve(command.leave_squad().who()))
          LeaveSquad(slot, state_);
        return;
      case v1::Command::kSetTargeting:
        return Apply(command.set_targeting());
      case v1::Command::kSetDifficulty:
        return Apply(command.set_difficulty());
      case v1::Command::kSetRemap:
        return Apply(command.set_remap());
      case v1::Command::kSetHostility:
        return Apply(command.set_hostility());
      case v1::Command::kSetFleeing:
        return ChangeOrders(command.set_fleeing().who(), [&](StandingOrders& orders) {
          orders.fleeing = command.set_fleeing().fleeing();
        });
      case v1::Command::kPatch:
        return Apply(command.patch());
      case v1::Command::kReveal:
        return Apply(command.reveal());
      case v1::Command::kCancelOrder:
        return Apply(command.cancel_order());
      case v1::Command::kTakeOver:
        return ChangeOrders(command.take_over().who(),
                            [](StandingOrders& orders) { orders.taken_over = true; });
      case v1::Command::kRelease:
        SetTask(command.release().who(), {});
        return ChangeOrders(command.release().who(),
                            [](StandingOrders& orders) { orders.taken_over = false; });
      case v1::Command::kSay:
        return Apply(command.say());
      case v1::Command::kSequence:
        return BeginSequences(model_, command.sequence(), state_);
      case v1::Command::kEmit:
      case v1::Command::kSignal:
        return Announce(command);
      case v1::Command::kSetCaption:
        return Apply(command.set_caption());
      case v1::Command::kAfter:
        return SetTimer(command.after(), false);
      case v1::Command::kEvery:
        return SetTimer(command.every(), true);
      case v1::Command::kCancel:
        std::erase_if(mission_.timers, [&](const ScriptTimer& timer) {
          return timer.function == command.cancel().timer();
        });
        return;
      default:
        return;
    }
  }

 private:
  std::vector<Slot> Living(const std::string& who) const {
    std::vector<Slot> slots = state_.roster.Resolve(who);
    std::erase_if(slots, [&](Slot slot) { return !state_.world.bodies[slot].alive(); });
    return slots;
  }

  // Changes the standing orders for this life and for later ones.
  void ChangeOrders(const std::string& who, const auto& change) {
    for (const Slot slot : state_.roster.Resolve(who)) {
      change(state_.roster.characters[slot].orders);
      change(state_.minds[slot].orders);
      RefreshSkills(model_.ai, state_.WakeMind(slot));
    }
  }

  void SetTask(const std::string& who, const Task& task) {
    for (const Slot slot : state_.roster.Resolve(who)) {
      EndSequence(model_, slot, "stopped", state_);
      GiveTask(model_.ai, task, state_.WakeMind(slot));
    }
  }

  void Gather(const auto& names, bool first_stays) {
    std::vector<Slot> members;
    for (const std::string& who : names)
      std::ranges::copy(state_.roster.Resolve(who), std::back_inserter(members));
    FormSquad(model_, members, first_stays, state_);
  }

  void Allow(const std::string& who, const std::string& name, bool allowed) {
    const SkillSet skill = OnlySkill(model_.ai.SkillNamed(name));
    ChangeOrders(who, [&](StandingOrders& orders) {
      (allowed ? orders.added_skills : orders.removed_skills) |= skill;
      (allowed ? orders.removed_skills : orders.added_skills) &= ~skill;
    });
  }

  void Apply(const v1::Revive& revive) {
    for (const Slot slot : state_.roster.Resolve(revive.who())) {
      const Body& body = state_.world.bodies[slot];
      if (body.life == Life::kDowned) Revive(slot, kNoSlot, RevivedHealth(rules_, body), state_);
    }
  }

  void Apply(const v1::GiveWeapon& give) {
    for (const Slot slot : Living(give.who())) {
      Body& body = state_.world.bodies[slot];
      const int index = *WeaponFor(rules_, state_.roster.characters[slot], give.weapon());
      Gun& gun = state_.world.guns[slot];
      SetTurret(rules_, kNoTurret, body, gun);
      if (body.is_player) {
        GiveWeapon(rules_, index, gun);
      } else {
        GiveWeaponSkill(rules_, rules_.archetypes[body.archetype], index, gun);
        state_.activities[slot].Wake();
      }
    }
  }

  void Apply(const v1::GiveAmmunition& give) {
    for (const Slot slot : Living(give.who())) {
      for (Magazine& magazine : state_.world.guns[slot].magazines) {
        const bool fits =
            give.weapon().empty() || rules_.weapons[magazine.weapon].name == give.weapon();
        if (fits && !magazine.endless() && magazine.reserve < kMostRounds)
          magazine.reserve += give.rounds();
      }
    }
  }

  void Apply(const v1::SetTargeting& set) {
    const int targeting = EntryNamed(rules_.targetings, "", set.targeting()).value_or(-1);
    ChangeOrders(set.who(), [&](StandingOrders& orders) { orders.targeting = targeting; });
  }

  void Apply(const v1::SetDifficulty& set) {
    const int difficulty = EntryNamed(rules_.difficulties, "", set.difficulty()).value_or(-1);
    ChangeOrders(set.who(), [&](StandingOrders& orders) { orders.difficulty = difficulty; });
    for (const Slot slot : state_.roster.Resolve(set.who())) {
      Body& body = state_.world.bodies[slot];
      body.difficulty = DifficultyOf(model_.ai, body.archetype, state_.minds[slot].orders);
    }
  }

  void Apply(const v1::SetRemap& set) {
    const int remap = EntryNamed(rules_.mission.remaps, "", set.animation_remap()).value_or(-1);
    for (const Slot slot : state_.roster.Resolve(set.who()))
      state_.roster.characters[slot].remap = remap;
  }

  void Apply(const v1::SetHostility& set) {
    const FactionId one = *FactionNamed(rules_, set.faction());
    const FactionId other = *FactionNamed(rules_, set.other());
    const Hostility change{std::min(one, other), std::max(one, other), set.hostile()};
    std::vector<Hostility>& changes = mission_.tuning.hostilities;
    if (std::ranges::count(changes, change) > 0) return;
    std::erase(changes, Hostility{change.faction, change.other, !change.hostile});
    changes.push_back(change);
  }

  void Apply(const v1::PatchDefinitions& patch) {
    mission_.tuning =
        *WithSettings(model_, mission_.tuning,
                      std::vector<std::string>(patch.sets().begin(), patch.sets().end()));
  }

  void Apply(const v1::Reveal& reveal) {
    const std::vector<Slot> targets = Living(reveal.target());
    for (const Slot slot : Living(reveal.who())) {
      for (const Slot target : targets) Reveal(slot, target);
    }
  }

  void Reveal(Slot slot, Slot target) {
    const Body& body = state_.world.bodies[slot];
    const Body& enemy = state_.world.bodies[target];
    if (!AreHostile(rules_, mission_.tuning, body.faction, enemy.faction)) return;
    const Contact contact{
        .track = state_.tracks[body.faction].FindOrIssue({target, enemy.generation}),
        .tick = state_.tick,
        .position = enemy.position(),
        .aim_height_meters = enemy.height_meters * kChestShare,
        .appearance = {.faction = enemy.faction,
                       .is_player = enemy.counts_as_player(),
                       .stance = enemy.stance,
                       .heading = enemy.heading}};
    Mind& mind = state_.WakeMind(slot);
    BelieveReport(contact, body.position(), mind.target.track, state_.tick, mind.beliefs);
    mind.beliefs.news_tick = state_.tick;
    v1::Event event;
    event.mutable_revealed()->set_contact(state_.roster.characters[target].name);
    AddEvent(slot, event, state_);
  }

  void Apply(const v1::CancelOrder& cancel) {
    ChangeOrders(cancel.who(), [](StandingOrders& orders) {
      orders.order = {.number = orders.order.number + 1};
    });
    for (const Slot slot : Living(cancel.who())) {
      const Body& body = state_.world.bodies[slot];
      state_.WakeMind(slot).post = {body.at, body.facing_degrees};
    }
  }

  void Apply(const v1::Say& say) {
    for (const Slot slot : state_.roster.Resolve(say.who())) {
      if (!state_.world.bodies[slot].in_play()) continue;
      state_.events.push_back({slot, SaidEvent{say.line()}});
      return;
    }
  }

  void Announce(const v1::Command& command) {
    v1::Event event;
    if (command.has_emit()) *event.mutable_emitted() = command.emit();
    if (command.has_signal()) *event.mutable_signal() = command.signal();
    event.DiscardUnknownFields();
    AddEvent(kNoSlot, event, state_);
  }

  void Apply(const v1::SetCaption& set) {
    std::vector<Caption>& captions = mission_.captions;
    std::erase_if(captions, [&](const Caption& caption) { return caption.name == set.name(); });
    if (set.text().empty()) return;
    captions.insert(std::ranges::lower_bound(captions, set.name(), {}, &Caption::name),
                    {set.name(), set.text()});
  }

  void SetTimer(const auto& timer, bool repeats) {
    const Tick ticks = rules_.rate.Period(timer.seconds());
    AddTimer({state_.tick + ticks, repeats ? ticks : 0, timer.timer(), StableBytes(timer.data())},
             mission_);
  }

  const Model& model_;
  const Rules& rules_;
  State& state_;
  Mission& mission_;
};

}  // namespace

void ApplyMissionCommand(const Model& model, const v1::Command& command, State& state) {
  MissionCommandRunner(model, state).Apply(command);
}

}  // namespace enfilade
