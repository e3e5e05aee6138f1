#include "core/defs/compile/rules_hash.h"

#include <array>
#include <string_view>

#include "core/base/hash.h"

namespace enfilade {
namespace {

// Whether the field is a path or says how to read one. The level has a hash of its own.
bool IsAboutFiles(const MessageField& field) {
  constexpr std::array<std::string_view, 8> kOfLevel = {
      "file",   "files",      "walkable",         "ignore_markup",
      "ignore", "flip_faces", "block_sight_only", "block_movement_only"};
  if (field.containing_type()->name() == "LevelSource")
    return std::ranges::count(kOfLevel, field.name()) > 0;
  return field.full_name() == "enfilade.v1.Scenario.damage_table" ||
         field.full_name() == "enfilade.v1.Scenario.script" ||
         field.full_name() == "enfilade.v1.Mode.script" ||
         field.full_name() == "enfilade.v1.Skill.script";
}

void HashMessage(const Message& message, Hasher& hasher);

void HashListField(const Message& message, const MessageField& field, Hasher& hasher) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  const int size = reflection.FieldSize(message, &field);
  hasher.Add(size);
  if (field.is_map()) {
    for (const auto& [name, entry] : Entries(message, field)) {
      hasher.AddBytes(name);
      HashMessage(*entry, hasher);
    }
    return;
  }
  for (int i = 0; i < size; ++i) {
    if (field.message_type() != nullptr) {
      HashMessage(reflection.GetRepeatedMessage(message, &field, i), hasher);
    } else {
      hasher.AddBytes(reflection.GetRepeatedString(message, &field, i));
    }
  }
}

void HashMessage(const Message& message, Hasher& hasher) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (const MessageField* field : SetFields(message)) {
    if (IsAboutFiles(*field) || field->full_name() == "enfilade.v1.Scenario.expect") continue;
    hasher.Add(field->number());
    if (field->is_repeated()) {
      HashListField(message, *field, hasher);
    } else if (field->message_type() != nullptr) {
      HashMessage(reflection.GetMessage(message, field), hasher);
    } else if (field->cpp_type() == MessageField::CPPTYPE_STRING) {
      hasher.AddBytes(reflection.GetString(message, field));
    } else {
      hasher.Add(NumberIn(message, *field));
    }
  }
  hasher.Add(0);  // No field has this number, so it ends the message.
}

}  // namespace

uint64_t HashRules(const Message& resolved_scenario, const Rules& rules) {
  Hasher hasher;
  HashMessage(resolved_scenario, hasher);
  for (const std::vector<int>& row : rules.damage.cells) hasher.AddArray<int>(row);
  if (rules.mission.script) hasher.AddBytes(rules.mission.script->text);
  if (rules.mode) hasher.AddBytes(rules.mode->script.text);
  for (const SkillRules& skill : rules.skills) {
    if (skill.script) hasher.AddBytes(skill.script->text);
  }
  return hasher.Digest();
}

}  // namespace enfilade
