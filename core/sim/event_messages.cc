#include "core/sim/event_messages.h"

#include <cmath>
#include <string>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "core/base/trig.h"
#include "core/sim/lookup.h"

namespace enfilade {

namespace {

float RoughFacingOf(Vec2 direction) {
  constexpr float kStepDegrees = 10;
  return WrapDegrees(std::round(FacingOf(direction) / kStepDegrees) * kStepDegrees);
}

// Fills in the kind of one message.
struct Describer {
  void operator()(const ShotEvent& shot) const {
    out.mutable_shot()->set_hit(Name(shot.hit));
    SetPoint(shot.from, *out.mutable_shot()->mutable_from());
    SetPoint(shot.to, *out.mutable_shot()->mutable_to());
  }
  void operator()(const DamagedEvent& damaged) const {
    out.mutable_damaged()->set_by(Name(damaged.by));
    out.mutable_damaged()->set_amount(damaged.amount);
    out.mutable_damaged()->set_zone(std::string(NameOf(damaged.zone)));
  }
  void operator()(const KilledEvent& killed) const {
    out.mutable_killed()->set_by(Name(killed.by));
    out.mutable_killed()->set_zone(std::string(NameOf(killed.zone)));
  }
  void operator()(const DownedEvent& downed) const {
    out.mutable_downed()->set_by(Name(downed.by));
  }
  void operator()(const RevivedEvent& got_up) const {
    out.mutable_revived()->set_by(Name(got_up.by));
  }
  void operator()(const StruckEvent& blow) const { out.mutable_struck()->set_hit(Name(blow.hit)); }
  void operator()(const IdentifiedEvent& seen) const {
    out.mutable_identified()->set_contact(Name(seen.contact));
  }
  void operator()(const SkillChangedEvent& change) const {
    v1::SkillChanged& message = *out.mutable_skill_changed();
    message.set_from(model.ai.names.at(change.from % kSkillIds));
    message.set_to(model.ai.names.at(change.to % kSkillIds));
    message.set_reason(change.reason);
    message.set_suspends(change.suspends);
    message.set_resumes(change.resumes);
  }
  void operator()(const SpawnedEvent& spawned) const {
    out.mutable_spawned()->set_faction(
        model.rules.factions[state.roster.characters[actor].faction].name);
    SetPoint(spawned.at, *out.mutable_spawned()->mutable_at());
  }
  void operator()(RemovedEvent /*removed*/) const { out.mutable_removed(); }
  void operator()(ArrivedEvent /*arrived*/) const { out.mutable_arrived(); }
  void operator()(MatchEndedEvent /*ended*/) const {
    const int winner = state.outcome.winner;
    out.mutable_match_ended()->set_winner(
        winner == Outcome::kNobody ? "" : model.rules.factions[winner].name);
  }
  void operator()(const CommandRejectedEvent& rejected) const {
    out.mutable_command_rejected()->set_reason(rejected.reason);
  }
  void operator()(const PropDamagedEvent& damaged) const {
    out.mutable_prop_damaged()->set_prop(damaged.prop);
    out.mutable_prop_damaged()->set_amount(damaged.amount);
  }
  void operator()(const PropBrokenEvent& broken) const {
    out.mutable_prop_broken()->set_prop(broken.prop);
  }
  void operator()(const DoorChangedEvent& changed) const {
    out.mutable_door_changed()->set_door(changed.door);
    out.mutable_door_changed()->set_open(changed.open);
    out.mutable_door_changed()->set_broken(changed.broken);
  }
  void operator()(const BlockedEvent& blocked) const {
    SetPoint(blocked.goal, *out.mutable_blocked()->mutable_goal());
  }
  void operator()(const LinkTakenEvent& taken) const {
    out.mutable_link_taken()->set_link(model.links[taken.link].rules.name);
    out.mutable_link_taken()->set_action(model.links[taken.link].rules.action);
    SetPoint(taken.to, *out.mutable_link_taken()->mutable_to());
  }
  void operator()(const GrenadeThrownEvent& thrown) const {
    out.mutable_grenade_thrown()->set_grenade(model.rules.projectiles[thrown.projectile].name);
    SetPoint(thrown.from, *out.mutable_grenade_thrown()->mutable_from());
    SetPoint(thrown.velocity, *out.mutable_grenade_thrown()->mutable_velocity());
  }
  void operator()(const BurstEvent& burst) const {
    out.mutable_grenade_burst()->set_grenade(model.rules.projectiles[burst.projectile].name);
    SetPoint(burst.at, *out.mutable_grenade_burst()->mutable_at());
  }
  void operator()(const PickedUpEvent& taken) const {
    const Rules& rules = model.rules;
    v1::PickedUp& message = *out.mutable_picked_up();
    if (!taken.item.dropped()) message.set_pickup(rules.pickups[taken.item.pickup].name);
    if (const std::optional<WeaponId> weapon =
            rules.SuppliesOf(taken.item.pickup, taken.item.weapon).weapon)
      message.set_weapon(rules.weapons[*weapon].name);
  }
  void operator()(const ThreatenedEvent& threat) const {
    out.mutable_threatened()->set_hit(threat.hits > 0);
    if (threat.located)
      out.mutable_threatened()->set_bearing(RoughFacingOf(Flat(threat.shooter - threat.player)));
  }
  void operator()(const ManeuverChangedEvent& change) const {
    out.mutable_maneuver_changed()->set_to(
        std::string(NameOf(static_cast<Maneuver>(change.maneuver))));
    out.mutable_maneuver_changed()->set_reason(change.reason);
  }
  void operator()(const TaskFailedEvent& failed) const {
    out.mutable_task_failed()->set_reason(failed.reason);
  }
  void operator()(const MissionEvent& event) const { out.ParseFromString(event.message); }
  void operator()(const ScriptErrorEvent& error) const {
    out.mutable_script_error()->set_message(error.message);
  }
  void operator()(const SaidEvent& said) const {
    *out.mutable_said() = WordsOf(model.rules, said.line);
  }
  void operator()(const PrintedEvent& printed) const {
    out.mutable_emitted()->set_name("print");
    (*out.mutable_emitted()->mutable_data()->mutable_fields())["text"].set_string_value(
        printed.text);
  }

  std::string Name(Slot slot) const {
    return slot == kNoSlot ? "" : state.roster.characters[slot].name;
  }

  const Model& model;
  const State& state;
  Slot actor;
  v1::Event& out;
};

}  // namespace

v1::Event ToMessage(const Model& model, const State& state, const Event& event) {
  v1::Event message;
  const Describer describer{model, state, event.actor, message};
  std::visit(describer, event.what);
  message.set_tick(state.tick);
  message.set_actor(describer.Name(event.actor));
  return message;
}

v1::Said WordsOf(const Rules& rules, const std::string& line) {
  constexpr float kLeastSeconds = 1;
  constexpr float kLettersPerSecond = 18;
  const auto defined = rules.mission.lines.find(line);
  const LineRules words = defined == rules.mission.lines.end() ? LineRules{line} : defined->second;
  v1::Said said;
  said.set_line(line);
  said.set_text(words.text);
  said.set_duration(words.seconds.value_or(kLeastSeconds + static_cast<float>(words.text.size()) /
                                                               kLettersPerSecond));
  return said;
}

void AddEvent(Slot actor, const v1::Event& message, State& state) {
  state.events.push_back({actor, MissionEvent{StableBytes(message)}});
}

std::string StableBytes(const google::protobuf::MessageLite& message) {
  std::string bytes;
  google::protobuf::io::StringOutputStream stream(&bytes);
  google::protobuf::io::CodedOutputStream coded(&stream);
  coded.SetSerializationDeterministic(true);
  message.SerializeToCodedStream(&coded);
  coded.Trim();
  return bytes;
}

}  // namespace enfilade
