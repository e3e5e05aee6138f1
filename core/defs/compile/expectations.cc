#include "core/defs/compile/expectations.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include "enfilade/v1/definitions.pb.h"
#include "enfilade/v1/events.pb.h"

namespace enfilade {
namespace {

std::vector<std::string> EventKindNames() {
  std::vector<std::string> names;
  for (const MessageField* field : AllFields(*v1::Event::descriptor())) {
    if (field->containing_oneof() != nullptr) names.push_back(field->name());
  }
  return names;
}

// The field of an Event that holds this kind, or null.
const MessageField* EventKindNamed(const std::string& name) {
  const MessageField* field = v1::Event::descriptor()->FindFieldByName(name);
  return field != nullptr && field->containing_oneof() != nullptr ? field : nullptr;
}

// Factions, groups and characters, with the stand-ins.
std::set<std::string> ActorsOf(const Rules& rules) {
  std::set<std::string> actors;
  for (const FactionRules& faction : rules.factions) actors.insert(faction.name);
  for (const SpawnRules& spawn : rules.spawns) {
    actors.insert(spawn.name);
    for (int number = 1; spawn.numbered && number <= spawn.count; ++number) {
      actors.insert(absl::StrCat(spawn.name, ".", number));
    }
  }
  int stand_ins = 0;
  for (const SpawnRules& spawn : rules.player_spawns) {
    if (spawn.stand_in) actors.insert({"players", absl::StrCat("player-", ++stand_ins)});
  }
  return actors;
}

// All that a text field of an event can hold, if the definitions limit it.
std::optional<std::vector<std::string>> ValuesOfEventField(const MessageField& field,
                                                           const v1::Scenario& scenario) {
  const std::string& name = field.name();
  const auto or_else = [](std::vector<std::string> values, const char* other) {
    values.emplace_back(other);
    return values;
  };
  if (name == "trigger") return KeysOf(scenario.triggers());
  if (name == "door") return KeysOf(scenario.doors());
  if (name == "prop") {
    std::vector<std::string> breakables = KeysOf(scenario.props());
    std::ranges::copy(KeysOf(scenario.doors()), std::back_inserter(breakables));
    return breakables;
  }
  if (name == "grenade") {
    std::vector<std::string> projectiles = KeysOf(scenario.grenades());
    for (const std::string& weapon : KeysOf(scenario.weapons())) {
      if (scenario.weapons().at(weapon).has_projectile()) projectiles.push_back(weapon);
    }
    return projectiles;
  }
  if (name == "faction") return KeysOf(scenario.factions());
  if (name == "winner") return or_else(KeysOf(scenario.factions()), "");
  if (name == "link") return or_else(KeysOf(scenario.links()), "");
  if (name == "reason") return std::nullopt;
  if (field.containing_type() == v1::SkillChanged::descriptor()) {
    return or_else(KeysOf(scenario.skills()), "none");
  }
  if (field.containing_type() == v1::ManeuverChanged::descriptor()) {
    return std::vector<std::string>{"advance", "pull_back", "fix_and_flank", "search", "hold_zone",
                                    "clear",   "firefight", "envelop",       "none"};
  }
  return std::nullopt;
}

class ClauseChecker {
 public:
  ClauseChecker(const v1::Scenario& scenario, const Rules& rules, Faults& faults)
      : scenario_(scenario), rules_(rules), faults_(faults), actors_(ActorsOf(rules)) {}

  void Check(const v1::Expectation& claim, const std::string& path) {
    CheckShape(claim, path);
    if (claim.has_name() && !names_.insert(claim.name()).second) {
      faults_.Add(path + ".name", "another clause is called " + Quoted(claim.name()));
    }
    if (claim.has_alive()) CheckActor(claim.alive(), path + ".alive");
    if (claim.has_happens()) CheckPattern(claim.happens(), path + ".happens");
    if (claim.has_never()) CheckPattern(claim.never(), path + ".never");
    if (claim.has_stays_in()) {
      CheckActor(claim.stays_in().actor(), path + ".stays_in.actor");
      CheckZone(claim.stays_in().zone(), path + ".stays_in.zone");
    }
  }

  std::vector<PromisedName> TakePromised() { return std::move(promised_); }

 private:
  void CheckShape(const v1::Expectation& claim, const std::string& path) {
    const auto refuse_if = [&](bool wrong, std::string_view cause) {
      if (wrong) faults_.Add(path, cause);
    };
    const int claims = claim.has_winner() + claim.has_ends_within() + claim.has_alive() +
                       claim.has_happens() + claim.has_never() + claim.has_stays_in();
    if (claims != 1) {
      return faults_.Add(
          path,
          "a clause needs exactly one of winner, ends_within, alive, happens, never and "
          "stays_in");
    }
    const bool counts = claim.has_alive() || claim.has_happens();
    refuse_if(!counts && (claim.has_at_least() || claim.has_at_most()),
              "at_least and at_most go with happens or alive");
    refuse_if(claim.has_at_most() && claim.at_least() > claim.at_most(),
              "at_least is greater than at_most");
    refuse_if(counts && claim.has_at_least() && claim.at_least() == 0 && !claim.has_at_most(),
              "at_least 0 is always true; for none, write at_most: 0");

    const bool at_end = claim.has_alive() || claim.has_ends_within();
    refuse_if(at_end && (claim.has_after_seconds() || claim.has_before_seconds()),
              "after_seconds and before_seconds do not go with alive or ends_within");
    refuse_if(claim.has_before_seconds() && claim.after_seconds() >= claim.before_seconds(),
              "no time is left between after_seconds and before_seconds");
    refuse_if(claim.in_seeds().min() == 0 && claim.in_seeds().max() == 1,
              "in_seeds from 0 to 1 is always true");
  }

  void CheckPattern(const v1::EventPattern& pattern, const std::string& path) {
    const MessageField* kind = EventKindNamed(pattern.event());
    if (kind == nullptr) {
      return faults_.AddUnknown(path + ".event", "event", pattern.event(), EventKindNames());
    }
    const MessageType& type = *kind->message_type();
    if (pattern.has_actor() && kind->options().GetExtension(v1::of_match)) {
      faults_.Add(path + ".actor",
                  Quoted(pattern.event()) + " has no actor; its fields go in where");
    } else if (pattern.has_actor()) {
      CheckActor(pattern.actor(), path + ".actor");
    }
    for (const std::string& name : KeysOf(pattern.where())) {
      const std::string field_path = FieldPath(path + ".where", name);
      if (const MessageField* field = type.FindFieldByName(name)) {
        CheckField(*field, pattern.where().at(name), field_path);
      } else {
        faults_.AddUnknown(field_path, "field of " + pattern.event(), name, FieldNames(type));
      }
    }
  }

  void CheckField(const MessageField& field, const v1::FieldPattern& wanted,
                  const std::string& path) {
    const bool is_text = field.cpp_type() == MessageField::CPPTYPE_STRING;
    const bool is_truth = field.cpp_type() == MessageField::CPPTYPE_BOOL;
    const bool bounded = wanted.has_at_least() || wanted.has_at_most();
    bool truth = false;
    double number = 0;
    if (field.message_type() != nullptr) {
      faults_.Add(path, "only text, numbers and true or false can be matched");
    } else if (bounded == wanted.has_equal_to()) {
      faults_.Add(path, "give either a value, or at_least and at_most");
    } else if (bounded && (is_text || is_truth)) {
      faults_.Add(path, "at_least and at_most are for numbers");
    } else if (bounded) {
      if (wanted.has_at_least() && wanted.has_at_most() && wanted.at_least() > wanted.at_most())
        faults_.Add(path, "at_least is greater than at_most");
    } else if (is_text) {
      CheckText(field, wanted.equal_to(), path);
    } else if (is_truth && !absl::SimpleAtob(wanted.equal_to(), &truth)) {
      faults_.Add(path, "expected true or false, but found " + Quoted(wanted.equal_to()));
    } else if (!is_truth &&
               !(absl::SimpleAtod(wanted.equal_to(), &number) && std::isfinite(number))) {
      faults_.Add(path, "expected a finite number, but found " + Quoted(wanted.equal_to()));
    }
  }

  void CheckText(const MessageField& field, const std::string& text, const std::string& path) {
    if (NamesCharacter(field)) {
      if (!text.empty()) CheckActor(text, path);
    } else if (field.name() == "group") {
      CheckGroup(text, path);
    } else if (const auto values = ValuesOfEventField(field, scenario_)) {
      if (std::ranges::count(*values, text) == 0) faults_.AddUnknown(path, "value", text, *values);
    }
  }

  void CheckGroup(const std::string& name, const std::string& path) {
    std::vector<std::string> groups;
    groups.reserve(rules_.spawns.size());
    for (const SpawnRules& spawn : rules_.spawns) groups.push_back(spawn.name);
    if (std::ranges::count(groups, name) > 0) return;
    if (name == "players" || !actors_.contains(name)) return CheckActor(name, path);
    faults_.AddUnknown(path, "group", name, groups);
  }

  void CheckActor(const std::string& name, const std::string& path) {
    if (actors_.contains(name)) return;
    if (name == "players" || ScriptMentions("spawn") || ScriptMentions("join_player")) {
      return Promise(false, name, path);
    }
    faults_.AddUnknown(path, "actor", name, std::vector(actors_.begin(), actors_.end()));
  }

  void CheckZone(const std::string& name, const std::string& path) {
    if (scenario_.zones().contains(name)) return;
    if (ScriptMentions("define_zone")) return Promise(true, name, path);
    faults_.AddUnknown(path, "zone", name, KeysOf(scenario_.zones()));
  }

  bool ScriptMentions(const char* function) const {
    return (rules_.mission.script && absl::StrContains(rules_.mission.script->text, function)) ||
           (rules_.mode && absl::StrContains(rules_.mode->script.text, function));
  }

  void Promise(bool is_zone, const std::string& name, const std::string& path) {
    promised_.push_back({is_zone, name, faults_.OriginOf(path) + ": " + path});
  }

  const v1::Scenario& scenario_;
  const Rules& rules_;
  Faults& faults_;
  const std::set<std::string> actors_;
  std::set<std::string> names_;
  std::vector<PromisedName> promised_;
};

}  // namespace

std::shared_ptr<const Expectations> CompileExpectations(const v1::Scenario& scenario,
                                                        const Rules& rules, Faults& faults) {
  auto expectations = std::make_shared<Expectations>();
  if (scenario.expect().empty()) return expectations;
  ClauseChecker checker(scenario, rules, faults);
  for (int i = 0; i < scenario.expect_size(); ++i) {
    const std::string path = ItemPath("expect", i);
    checker.Check(scenario.expect(i), path);
    expectations->clauses.push_back({scenario.expect(i), faults.OriginOf(path)});
  }
  expectations->promised = checker.TakePromised();
  return expectations;
}

bool NamesCharacter(const MessageField& field) {
  const std::string& name = field.name();
  return field.cpp_type() == MessageField::CPPTYPE_STRING &&
         (name == "by" || name == "hit" || name == "contact" || name == "sender");
}

}  // namespace enfilade
