#include "server/tools/expect/event_match.h"

#include <algorithm>
#include <vector>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "core/defs/compile/expectations.h"

namespace enfilade {
namespace {

const MessageField& KindOf(const v1::Event& event) {
  return *v1::Event::descriptor()->FindFieldByNumber(event.kind_case());
}

bool NamesActor(const std::string& name, const std::string& actor, const Rules& rules,
                const Roster& roster) {
  if (name.empty()) return actor.empty();
  if (actor.empty()) return false;
  if (const std::optional<Slot> slot = roster.Find(name)) {
    return IsActor(rules, roster.characters[*slot], actor);
  }
  const auto removed = std::ranges::find(roster.characters, name, &Character::name);
  return removed != roster.characters.end() && IsActor(rules, *removed, actor);
}

// Events hold floats, so numbers are compared as floats.
bool NumberMatches(const v1::FieldPattern& wanted, const Message& details,
                   const MessageField& field) {
  const auto number = field.cpp_type() == MessageField::CPPTYPE_FLOAT
                          ? details.GetReflection()->GetFloat(details, &field)
                          : static_cast<float>(NumberIn(details, field));
  if (wanted.has_at_least() && number < static_cast<float>(wanted.at_least())) return false;
  if (wanted.has_at_most() && number > static_cast<float>(wanted.at_most())) return false;
  float exactly = 0;
  return !absl::SimpleAtof(wanted.equal_to(), &exactly) || number == exactly;
}

bool FieldMatches(const v1::FieldPattern& wanted, const Message& details, const MessageField& field,
                  const Rules& rules, const Roster& roster) {
  const google::protobuf::Reflection& reflection = *details.GetReflection();
  if (field.cpp_type() == MessageField::CPPTYPE_BOOL) {
    bool truth = false;
    return absl::SimpleAtob(wanted.equal_to(), &truth) &&
           truth == reflection.GetBool(details, &field);
  }
  if (field.cpp_type() != MessageField::CPPTYPE_STRING)
    return NumberMatches(wanted, details, field);
  const std::string text = reflection.GetString(details, &field);
  return NamesCharacter(field) ? NamesActor(text, wanted.equal_to(), rules, roster)
                               : text == wanted.equal_to();
}

}  // namespace

bool IsActor(const Rules& rules, const Character& character, const std::string& actor) {
  return character.name == actor || character.group == actor ||
         rules.factions[character.faction].name == actor ||
         (actor == kPlayersGroup && character.counts_as_player());
}

bool Matches(const v1::EventPattern& pattern, const v1::Event& event, const Rules& rules,
             const Roster& roster) {
  const MessageField& kind = KindOf(event);
  if (kind.name() != pattern.event()) return false;
  if (pattern.has_actor() && !NamesActor(event.actor(), pattern.actor(), rules, roster))
    return false;
  const Message& details = v1::Event::GetReflection()->GetMessage(event, &kind);
  return std::all_of(pattern.where().begin(), pattern.where().end(), [&](const auto& entry) {
    const MessageField& field = *kind.message_type()->FindFieldByName(entry.first);
    return FieldMatches(entry.second, details, field, rules, roster);
  });
}

std::string EventText(const v1::Event& event) {
  const MessageField& kind = KindOf(event);
  const Message& details = v1::Event::GetReflection()->GetMessage(event, &kind);
  std::vector<std::string> parts;
  for (const MessageField* field : SetFields(details)) {
    if (field->cpp_type() != MessageField::CPPTYPE_STRING) continue;
    parts.push_back(field->name() + ": " + details.GetReflection()->GetString(details, field));
  }
  std::string text = event.actor().empty() ? kind.name() : event.actor() + " " + kind.name();
  if (!parts.empty()) absl::StrAppend(&text, " (", absl::StrJoin(parts, ", "), ")");
  return text;
}

}  // namespace enfilade
