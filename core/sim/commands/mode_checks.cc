// Everything that can be wrong with the commands of mode_commands.proto.
#include <bit>

#include "core/sim/commands/commands.h"
#include "core/sim/commands/mode_commands.h"
#include "core/sim/lookup.h"
#include "core/sim/mission/sequences.h"
#include "core/sim/mode/commanding.h"

namespace enfilade {
namespace {

absl::Status CheckWithin(const char* field, double value, double least, double most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return BadInput("%s is %g, and must be from %.0f to %.0f", field, value, least, most);
}

absl::Status CheckShortText(const char* field, const std::string& text) {
  constexpr size_t kLongestBytes = 256;
  return text.size() <= kLongestBytes ? absl::OkStatus()
                                      : BadInput("%s may have %d bytes", field, kLongestBytes);
}

absl::StatusOr<Vec3> GroundOfField(const Model& model, const char* field, const v1::Vec3& point) {
  const absl::StatusOr<NavPoint> ground = SnapToGround(*model.level, FromPoint(point));
  RETURN_IF_ERROR(Within(field, ground.status()));
  return ground->position;
}

absl::Status CheckSubject(const Rules& rules, const ObjectiveSetup& setup) {
  if (setup.kind != ObjectiveKind::kEscort && setup.kind != ObjectiveKind::kDestroy)
    return absl::OkStatus();
  if (setup.subject.empty() || setup.first_owner == kNoFaction)
    return BadInput("an objective of the kind '%s' needs a subject and an owner",
                    std::string(NameOf(setup.kind)));
  if (setup.kind == ObjectiveKind::kEscort) return Within("subject", CheckSpelling(setup.subject));
  ASSIGN_OR_RETURN(const int prop, BlockerNamed(rules, setup.subject));
  return rules.blockers[prop].breakable() ? absl::OkStatus()
                                          : BadInput("'%s' cannot be broken", setup.subject);
}

class ModeChecker {
 public:
  ModeChecker(const Model& model, const State& state)
      : model_(model), rules_(model.rules), state_(state) {}

  absl::Status Check(const v1::Command& command) const {
    switch (command.kind_case()) {
      case v1::Command::kSetObjective:
        return SetupAfter(model_, state_, command.set_objective()).status();
      case v1::Command::kAddScore:
        return Check(command.add_score());
      case v1::Command::kCredit:
        RETURN_IF_ERROR(NeedMode());
        RETURN_IF_ERROR(Points(command.credit().points()));
        return Characters(command.credit().who());
      case v1::Command::kSetClock:
        RETURN_IF_ERROR(NeedMode());
        RETURN_IF_ERROR(CheckSeconds(command.set_clock().seconds()));
        if (state_.mission.stage != MissionStage::kRunning)
          return absl::FailedPreconditionError("the match has not begun");
        return command.set_clock().seconds() == 0
                   ? absl::OkStatus()
                   : Within("phase", CheckSpelling(command.set_clock().phase()));
      case v1::Command::kSetAim:
        RETURN_IF_ERROR(NeedMode());
        RETURN_IF_ERROR(CheckShortText("text", command.set_aim().text()));
        return command.set_aim().faction().empty() ? absl::OkStatus()
                                                   : Faction(command.set_aim().faction());
      case v1::Command::kRespawn:
        RETURN_IF_ERROR(Characters(command.respawn().who()));
        RETURN_IF_ERROR(CheckWithin("facing", command.respawn().facing(), -360, 360));
        return command.respawn().has_at()
                   ? GroundOfField(model_, "at", command.respawn().at()).status()
                   : absl::OkStatus();
      case v1::Command::kNewRound:
        RETURN_IF_ERROR(NeedMode());
        return !command.new_round().change_ends() || std::popcount(rules_.sides) == 2
                   ? absl::OkStatus()
                   : BadInput("only two sides can change ends");
      case v1::Command::kSetFaction:
        return Check(command.set_faction());
      case v1::Command::kSetArchetype:
        RETURN_IF_ERROR(Characters(command.set_archetype().who()));
        return Archetype(command.set_archetype().archetype());
      case v1::Command::kOfferArchetypes:
        return Check(command.offer_archetypes());
      case v1::Command::kChooseArchetype:
        return Check(command.choose_archetype());
      case v1::Command::kAsk:
        return Check(command.ask());
      default:
        return absl::OkStatus();
    }
  }

 private:
  absl::Status NeedMode() const {
    return rules_.mode ? absl::OkStatus()
                       : absl::FailedPreconditionError("the scenario has no mode");
  }
  absl::Status Characters(const std::string& who) const {
    return KnownMembers(rules_, state_, who).status();
  }
  absl::Status Faction(const std::string& name) const {
    return FactionNamed(rules_, name).status();
  }
  static absl::Status Points(int points) {
    constexpr int kMostPoints = 1'000'000;
    return CheckWithin("points", points, -kMostPoints, kMostPoints);
  }

  absl::Status Archetype(const std::string& name) const {
    ASSIGN_OR_RETURN(const ArchetypeId archetype, ArchetypeNamed(rules_, name));
    return CheckDamageCells(rules_, state_, rules_.archetypes[archetype]);
  }

  absl::StatusOr<Slot> Player(const std::string& name) const {
    ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state_, name));
    if (!state_.roster.characters[slot].counts_as_player())
      return BadInput("'%s' is not a player", name);
    return slot;
  }

  absl::Status Check(const v1::AddScore& add) const {
    RETURN_IF_ERROR(Faction(add.faction()));
    RETURN_IF_ERROR(Points(add.points()));
    RETURN_IF_ERROR(CheckShortText("reason", add.reason()));
    return add.by().empty() ? absl::OkStatus() : Characters(add.by());
  }

  absl::Status Check(const v1::SetFaction& set) const {
    RETURN_IF_ERROR(Characters(set.who()));
    ASSIGN_OR_RETURN(const FactionId faction, FactionNamed(rules_, set.faction()));
    return model_.bases[faction].empty() ? BadInput("'%s' has no spawn", set.faction())
                                         : absl::OkStatus();
  }

  absl::Status Check(const v1::OfferArchetypes& offer) const {
    constexpr int kMostOffered = 16;
    RETURN_IF_ERROR(NeedMode());
    RETURN_IF_ERROR(Faction(offer.faction()));
    if (offer.archetypes_size() > kMostOffered)
      return BadInput("at most %d can be offered", kMostOffered);
    for (const std::string& name : offer.archetypes()) RETURN_IF_ERROR(Archetype(name));
    return absl::OkStatus();
  }

  absl::Status Check(const v1::ChooseArchetype& choice) const {
    RETURN_IF_ERROR(NeedMode());
    ASSIGN_OR_RETURN(const Slot slot, Player(choice.player()));
    std::vector<std::string> names;
    for (const ArchetypeId id :
         state_.mode.briefings[state_.roster.characters[slot].faction].offered)
      names.push_back(rules_.archetypes[id].name);
    if (std::ranges::count(names, choice.archetype()) > 0) return absl::OkStatus();
    const std::string shown = choice.archetype().substr(0, 64);
    return absl::PermissionDeniedError("'" + shown + "' is not on offer to its side" +
                                       Suggestion(shown, names));
  }

  absl::Status Check(const v1::Ask& ask) const {
    ASSIGN_OR_RETURN(const Slot slot, Player(ask.player()));
    const std::vector<std::string> requests = {"follow", "hold", "go_to", "dismiss"};
    if (const std::string shown = ask.request().substr(0, 64);
        std::ranges::count(requests, shown) == 0)
      return BadInput("there is no request '%s'%s", shown, Suggestion(shown, requests));
    if (!HasCommander(rules_, state_, state_.roster.characters[slot].faction))
      return absl::FailedPreconditionError("bots take requests only in a mode, or for objectives");
    if (ask.request() != "go_to") return absl::OkStatus();
    if (!ask.has_to()) return BadInput("to is missing");
    const Vec3 to = FromPoint(ask.to());
    return IsFinite(to) && model_.level->navmesh().Nearest(to, kAskedPlaceMeters)
               ? absl::OkStatus()
               : BadInput("to: there is no ground within %g m", kAskedPlaceMeters);
  }

  const Model& model_;
  const Rules& rules_;
  const State& state_;
};

absl::StatusOr<ObjectiveSetup> SetupBefore(const State& state, const v1::SetObjective& set) {
  constexpr float kUsualHeightMeters = 2;
  const absl::StatusOr<int> index = ObjectiveNamed(state, set.name());
  if (index.ok()) return state.mode.objectives[*index].setup;
  if (!set.has_kind() || !set.has_at())
    return BadInput("%s; a new one needs kind and at", MessageOf(index.status()));
  RETURN_IF_ERROR(CheckSpelling(set.name()));
  if (state.mode.objectives.size() >= kMostObjectives) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the match has %d objectives, which is the limit", kMostObjectives));
  }
  ObjectiveSetup setup{.name = set.name(), .area = {.height_meters = kUsualHeightMeters}};
  setup.Become(setup.kind);
  return setup;
}

}  // namespace

absl::StatusOr<int> ObjectiveNamed(const State& state, const std::string& name) {
  std::vector<std::string> names;
  for (const Objective& objective : state.mode.objectives) {
    if (objective.setup.name == name) return static_cast<int>(names.size());
    names.push_back(objective.setup.name);
  }
  return BadInput("there is no objective '%s'%s", name, Suggestion(name, names));
}

absl::StatusOr<ObjectiveSetup> SetupAfter(const Model& model, const State& state,
                                          const v1::SetObjective& set) {
  ASSIGN_OR_RETURN(ObjectiveSetup setup, SetupBefore(state, set));
  if (set.has_kind() && set.kind() != NameOf(setup.kind)) {
    const std::vector<std::string> kinds(kObjectiveKindNames.begin(), kObjectiveKindNames.end());
    const auto kind = std::ranges::find(kinds, set.kind());
    if (kind == kinds.end())
      return BadInput("there is no kind '%s'%s", set.kind(), Suggestion(set.kind(), kinds));
    setup.Become(static_cast<ObjectiveKind>(kind - kinds.begin()));
  }
  if (set.has_at()) {
    ASSIGN_OR_RETURN(setup.area.base, GroundOfField(model, "at", set.at()));
  }
  if (set.has_to()) {
    if (setup.kind != ObjectiveKind::kCarry) return BadInput("only 'carry' has a `to`");
    ASSIGN_OR_RETURN(setup.destination, GroundOfField(model, "to", set.to()));
    setup.has_destination = true;
  }
  if (set.has_owner()) setup.first_owner = kNoFaction;
  if (!set.owner().empty()) {
    ASSIGN_OR_RETURN(setup.first_owner, FactionNamed(model.rules, set.owner()));
  }
  if (set.has_radius()) setup.area.radius_meters = set.radius();
  if (set.has_height()) setup.area.height_meters = set.height();
  if (set.has_seconds()) setup.seconds = set.seconds();
  if (set.has_subject()) setup.subject = set.subject();
  if (set.has_weight()) setup.weight = set.weight();
  if (set.has_active()) setup.active = set.active();
  if (set.has_public_owner()) setup.public_owner = set.public_owner();
  if (set.has_public_progress()) setup.public_progress = set.public_progress();
  if (set.has_public_position()) setup.public_position = set.public_position();
  const bool radius_fits = setup.area.radius_meters >= 0.5F && setup.area.radius_meters <= 200;
  if (!radius_fits) return BadInput("radius must be from 0.5 to 200 m");
  RETURN_IF_ERROR(CheckWithin("height", setup.area.height_meters, 0, 200));
  RETURN_IF_ERROR(CheckWithin("seconds", setup.seconds, 0, 3600));
  RETURN_IF_ERROR(CheckWithin("weight", setup.weight, 0, 1000));
  RETURN_IF_ERROR(CheckSubject(model.rules, setup));
  return setup;
}

absl::Status CheckModeCommand(const Model& model, const State& state, const v1::Command& command) {
  return ModeChecker(model, state).Check(command);
}

}  // namespace enfilade
