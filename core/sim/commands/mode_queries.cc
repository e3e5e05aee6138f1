// The queries about sides, objectives and the mode's own settings.
#include <cmath>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>

#include "core/sim/commands/mode_commands.h"
#include "core/sim/entities/bases.h"
#include "core/sim/lookup.h"
#include "core/sim/mode/objectives.h"
#include "core/sim/tuning.h"

namespace enfilade {
namespace {

class ModeAnswerer {
 public:
  using Value = google::protobuf::Value;

  ModeAnswerer(const Model& model, const State& state, Value& answer)
      : model_(model), rules_(model.rules), state_(state), answer_(answer) {}

  std::optional<absl::Status> Answer(const v1::Query& query) {
    switch (query.kind_case()) {
      case v1::Query::kSides:
        return Sides();
      case v1::Query::kTeam:
        return OfFaction(query, query.team().faction());
      case v1::Query::kSurvivors:
        return OfFaction(query, query.survivors().faction());
      case v1::Query::kScoreOf:
        return OfFaction(query, query.score_of().faction());
      case v1::Query::kBaseOf:
        return OfFaction(query, query.base_of().faction());
      case v1::Query::kObjectives:
        return Objectives(query.objectives());
      case v1::Query::kObjective:
        return OneObjective(query.objective().name());
      case v1::Query::kParam:
        return Param(query.param().name());
      case v1::Query::kAreEnemies:
        return AreEnemies(query.are_enemies());
      default:
        return std::nullopt;
    }
  }

 private:
  static void Append(const std::string& name, Value& list) {
    list.mutable_list_value()->add_values()->set_string_value(name);
  }

  // In the level's own coordinates, as a script has them.
  void SetPlace(Vec3 place, Value& out) const {
    const glm::dvec3 own = glm::dvec3(place) + model_.level->mesh().origin;
    auto& fields = *out.mutable_struct_value()->mutable_fields();
    fields["x"].set_number_value(own.x);
    fields["y"].set_number_value(own.y);
    fields["z"].set_number_value(own.z);
  }

  absl::Status Sides() {
    answer_.mutable_list_value();
    for (size_t faction = 0; faction < rules_.factions.size(); ++faction) {
      if (Contains(rules_.sides, faction)) Append(rules_.factions[faction].name, answer_);
    }
    return absl::OkStatus();
  }

  absl::Status OfFaction(const v1::Query& query, const std::string& name) {
    ASSIGN_OR_RETURN(const FactionId faction, FactionNamed(rules_, name));
    if (query.has_survivors()) answer_.set_number_value(state_.scores[faction].alive);
    if (query.has_score_of()) answer_.set_number_value(state_.scores[faction].points);
    if (const auto bases = BasesOf(model_, state_, faction); query.has_base_of() && !bases.empty())
      SetPlace(bases.front().at.position, answer_);
    if (!query.has_team()) return absl::OkStatus();
    answer_.mutable_list_value();
    for (const Slot slot : state_.roster.by_name) {
      const Character& character = state_.roster.characters[slot];
      if (character.faction == faction) Append(character.name, answer_);
    }
    return absl::OkStatus();
  }

  absl::Status Objectives(const v1::ObjectivesQuery& query) {
    const std::vector<std::string> kinds(kObjectiveKindNames.begin(), kObjectiveKindNames.end());
    if (!query.kind().empty() && std::ranges::count(kinds, query.kind()) == 0)
      return BadInput("there is no kind '%s'%s", query.kind(), Suggestion(query.kind(), kinds));
    std::optional<int> owner;
    if (!query.owner().empty()) {
      ASSIGN_OR_RETURN(owner, FactionNamed(rules_, query.owner()));
    }
    answer_.mutable_list_value();
    for (const Objective& objective : state_.mode.objectives) {
      if ((query.kind().empty() || query.kind() == NameOf(objective.setup.kind)) &&
          (!owner || (objective.setup.active && objective.status.owner == owner)))
        Append(objective.setup.name, answer_);
    }
    return absl::OkStatus();
  }

  absl::Status OneObjective(const std::string& name) {
    ASSIGN_OR_RETURN(const int index, ObjectiveNamed(state_, name));
    const ObjectiveSetup& setup = state_.mode.objectives[index].setup;
    const ObjectiveStatus& status = state_.mode.objectives[index].status;
    auto& fields = *answer_.mutable_struct_value()->mutable_fields();
    fields["kind"].set_string_value(std::string(NameOf(setup.kind)));
    fields["active"].set_bool_value(setup.active);
    fields["status"].set_string_value(std::string(NameOf(status.whereabouts)));
    fields["progress"].set_number_value(status.progress);
    SetPlace(status.position, fields["position"]);
    if (setup.has_destination) SetPlace(setup.destination, fields["to"]);
    if (status.owner != kNoFaction)
      fields["owner"].set_string_value(rules_.factions[status.owner].name);
    if (status.carrier.valid())
      fields["carrier"].set_string_value(state_.roster.characters[status.carrier.slot].name);
    fields["present"].mutable_list_value();
    for (const Slot slot : ThoseAt(rules_, state_, setup.area)) {
      const Character& character = state_.roster.characters[slot];
      if (character.faction == status.owner) Append(character.name, fields["present"]);
    }
    return absl::OkStatus();
  }

  absl::Status Param(const std::string& name) {
    if (!rules_.mode) return absl::FailedPreconditionError("the scenario has no mode");
    const ModeRules& mode = *rules_.mode;
    if (name == "half_time") answer_.set_bool_value(mode.half_time);
    if (name == "score_limit" && mode.score_limit) answer_.set_number_value(*mode.score_limit);
    if (name == "time_limit" && mode.time_limit_ticks)
      answer_.set_number_value(rules_.rate.Seconds(*mode.time_limit_ticks));
    const auto param = mode.params.find(name);
    if (param == mode.params.end()) return absl::OkStatus();
    const std::string& text = param->second;
    if (double number = 0; absl::SimpleAtod(text, &number) && std::isfinite(number)) {
      answer_.set_number_value(number);
    } else if (const std::string word = absl::AsciiStrToLower(text);
               word == "true" || word == "false") {
      answer_.set_bool_value(word == "true");
    } else {
      answer_.set_string_value(text);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<FactionId> SideOf(const std::string& name) const {
    const Departure* departure = state_.roster.FindDeparture(name);
    if (departure != nullptr && !state_.roster.Find(name)) return departure->faction;
    ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state_, name));
    return state_.roster.characters[slot].faction;
  }

  absl::Status AreEnemies(const v1::AreEnemiesQuery& query) {
    answer_.set_bool_value(false);
    if (query.name().empty() || query.other().empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const FactionId one, SideOf(query.name()));
    ASSIGN_OR_RETURN(const FactionId other, SideOf(query.other()));
    answer_.set_bool_value(AreHostile(rules_, state_.mission.tuning, one, other));
    return absl::OkStatus();
  }

  const Model& model_;
  const Rules& rules_;
  const State& state_;
  Value& answer_;
};

}  // namespace

std::optional<absl::Status> AnswerModeQuery(const Model& model, const State& state,
                                            const v1::Query& query,
                                            google::protobuf::Value& answer) {
  return ModeAnswerer(model, state, answer).Answer(query);
}

}  // namespace enfilade
