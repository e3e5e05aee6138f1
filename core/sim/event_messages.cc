#include "core/sim/event_messages.h"

#include <cmath>
#include <string>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include "core/base/trig.h"
#include "core/sim/lookup.h"
#include "core/sim/views/views.h"

namespace enfilade {

namespace {

float RoughFacingOf(Vec2 direction) {
  constexpr float kStepDegrees = 10;
  return WrapDegrees(std::round(FacingOf(direction) / kStepDegrees) * kStepDegrees);
}

// The kinds that name a second character.
void DescribeEncounter(const Event& event, const std::string& other, v1::Event& message) {
  switch (event.kind) {
    case EventKind::kShot:
      message.mutable_shot()->set_hit(other);
      SetPoint(event.from, *message.mutable_shot()->mutable_from());
      SetPoint(event.to, *message.mutable_shot()->mutable_to());
      break;
    case EventKind::kDamaged:
      message.mutable_damaged()->set_by(other);
      message.mutable_damaged()->set_amount(event.amount);
      break;
    case EventKind::kKilled:
      message.mutable_killed()->set_by(other);
      break;
    case EventKind::kIdentified:
      message.mutable_identified()->set_contact(other);
      break;
    case EventKind::kDowned:
      message.mutable_downed()->set_by(other);
      break;
    case EventKind::kRevived:
      message.mutable_revived()->set_by(other);
      break;
    case EventKind::kStruck:
      message.mutable_struck()->set_hit(other);
      break;
    default:
      break;
  }
}

void DescribeDeed(const Model& model, const State& state, const Event& event, v1::Event& message) {
  switch (event.kind) {
    case EventKind::kSkillChanged:
      message.mutable_skill_changed()->set_from(std::string(SkillName(event.old_skill)));
      message.mutable_skill_changed()->set_to(std::string(SkillName(event.new_skill)));
      message.mutable_skill_changed()->set_reason(event.reason);
      break;
    case EventKind::kSpawned:
      message.mutable_spawned()->set_faction(
          model.rules.factions[state.roster.characters[event.actor].faction].name);
      SetPoint(event.to, *message.mutable_spawned()->mutable_at());
      break;
    case EventKind::kRemoved:
      message.mutable_removed();
      break;
    case EventKind::kArrived:
      message.mutable_arrived();
      break;
    case EventKind::kPropDamaged:
      message.mutable_prop_damaged()->set_prop(event.reason);
      message.mutable_prop_damaged()->set_amount(event.amount);
      break;
    case EventKind::kPropBroken:
      message.mutable_prop_broken()->set_prop(event.reason);
      break;
    case EventKind::kBlocked:
      SetPoint(event.to, *message.mutable_blocked()->mutable_goal());
      break;
    case EventKind::kLinkTaken:
      message.mutable_link_taken()->set_link(model.links[event.amount].rules.name);
      message.mutable_link_taken()->set_action(model.links[event.amount].rules.action);
      SetPoint(event.to, *message.mutable_link_taken()->mutable_to());
      break;
    case EventKind::kGrenadeThrown:
      message.mutable_grenade_thrown()->set_grenade(model.rules.grenades[event.amount].name);
      SetPoint(event.from, *message.mutable_grenade_thrown()->mutable_from());
      SetPoint(event.to, *message.mutable_grenade_thrown()->mutable_velocity());
      break;
    case EventKind::kGrenadeBurst:
      message.mutable_grenade_burst()->set_grenade(model.rules.grenades[event.amount].name);
      SetPoint(event.to, *message.mutable_grenade_burst()->mutable_at());
      break;
    case EventKind::kThreatened:
      message.mutable_threatened()->set_hit(event.amount > 0);
      if (event.located)
        message.mutable_threatened()->set_bearing(RoughFacingOf(Flat(event.from - event.to)));
      break;
    case EventKind::kManeuverChanged:
      message.mutable_maneuver_changed()->set_to(
          std::string(NameOf(static_cast<Maneuver>(event.amount))));
      message.mutable_maneuver_changed()->set_reason(event.reason);
      break;
    case EventKind::kTaskFailed:
      message.mutable_task_failed()->set_reason(event.reason);
      break;
    case EventKind::kMatchEnded:
      message.mutable_match_ended()->set_winner(std::string(ViewMatch(model, state).winner));
      break;
    case EventKind::kCommandRejected:
      message.mutable_command_rejected()->set_reason(event.reason);
      break;
    default:
      break;
  }
}

}  // namespace

v1::Event ToMessage(const Model& model, const State& state, const Event& event) {
  const auto name_of = [&](Slot slot) {
    return slot == kNoSlot ? std::string() : state.roster.characters[slot].name;
  };
  v1::Event message;
  if (event.kind == EventKind::kMessage) message.ParseFromString(event.reason);
  message.set_tick(state.tick);
  message.set_actor(name_of(event.actor));
  DescribeEncounter(event, name_of(event.other), message);
  DescribeDeed(model, state, event, message);
  return message;
}

void AddEvent(Slot actor, const v1::Event& message, State& state) {
  state.events.push_back(
      {.kind = EventKind::kMessage, .actor = actor, .reason = StableBytes(message)});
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
