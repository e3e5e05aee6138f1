#include "server/tools/tune/tuned_scenario.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <yaml-cpp/yaml.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/text.h"
#include "core/defs/schema/schema.h"
#include "core/io/load/input.h"
#include "enfilade/v1/stored_definitions.pb.h"

namespace enfilade {
namespace {

namespace fs = std::filesystem;

YAML::Node NodeOfField(const Message& message, const MessageField& field);

YAML::Node NodeOfMessage(const Message& message) {
  const MessageType& type = *message.GetDescriptor();
  if (IsWholeValue(type) && !IsPoint(type)) return NodeOfField(message, *type.field(0));
  YAML::Node node(IsPoint(type) ? YAML::NodeType::Sequence : YAML::NodeType::Map);
  node.SetStyle(YAML::EmitterStyle::Flow);
  if (IsPoint(type)) {
    for (const MessageField* axis : AllFields(type)) node.push_back(NodeOfField(message, *axis));
  } else {
    for (const MessageField* set : SetFields(message))
      node[set->name()] = NodeOfField(message, *set);
  }
  return node;
}

YAML::Node NodeOfList(const Message& message, const MessageField& list) {
  const google::protobuf::Reflection& reader = *message.GetReflection();
  YAML::Node node(YAML::NodeType::Sequence);
  if (list.message_type() == nullptr) node.SetStyle(YAML::EmitterStyle::Flow);
  for (int i = 0; i < reader.FieldSize(message, &list); ++i) {
    node.push_back(list.message_type() != nullptr
                       ? NodeOfMessage(reader.GetRepeatedMessage(message, &list, i))
                       : YAML::Node(reader.GetRepeatedString(message, &list, i)));
  }
  return node;
}

YAML::Node NodeOfField(const Message& message, const MessageField& field) {
  const google::protobuf::Reflection& reader = *message.GetReflection();
  if (field.is_map()) {
    YAML::Node node(YAML::NodeType::Map);
    for (const auto& [name, entry] : Entries(message, field)) node[name] = NodeOfMessage(*entry);
    return node;
  }
  if (field.is_repeated()) return NodeOfList(message, field);
  if (field.message_type() != nullptr) return NodeOfMessage(reader.GetMessage(message, &field));
  if (field.cpp_type() == MessageField::CPPTYPE_STRING)
    return YAML::Node(reader.GetString(message, &field));
  if (field.cpp_type() == MessageField::CPPTYPE_BOOL)
    return YAML::Node(NumberIn(message, field) != 0);
  // With the fewest digits that give the same number back.
  std::array<char, 32> digits{};
  std::to_chars(digits.data(), &digits.back(), NumberIn(message, field));
  return YAML::Node(std::string(digits.data()));
}

std::string AfterStep(const std::string& key, const std::string& step) {
  return key.substr(std::min(key.size(), step.size() + 1));
}

// Copies to `patch` the least part of `message` that holds what `key` names. A list or a point is
// copied whole, since a patch replaces it whole.
void CopyKey(const Message& message, const std::string& key, YAML::Node patch) {
  const std::string name = key.substr(0, key.find('.'));
  const std::string rest = AfterStep(key, name);
  const MessageField* field = message.GetDescriptor()->FindFieldByName(name);
  if (field == nullptr) return;
  if (rest.empty() || (field->is_repeated() && !field->is_map()) ||
      IsWholeValue(*field->message_type())) {
    patch[name] = NodeOfField(message, *field);
    return;
  }
  if (!field->is_map())
    return CopyKey(message.GetReflection()->GetMessage(message, field), rest, patch[name]);

  // Names may hold dots, and the longest that fits is the last.
  const std::map<std::string, const Message*> entries = Entries(message, *field);
  const auto entry = std::find_if(entries.rbegin(), entries.rend(), [&](const auto& one) {
    return rest == one.first || rest.starts_with(one.first + ".");
  });
  if (entry == entries.rend()) return;
  if (rest == entry->first) {
    patch[name][entry->first] = NodeOfMessage(*entry->second);
  } else {
    CopyKey(*entry->second, AfterStep(rest, entry->first), patch[name][entry->first]);
  }
}

// How a file in `folder` names one that the command line named. A built-in name stays as it is.
std::string NamedFrom(const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  if (!fs::is_regular_file(name, ignored) || fs::path(name).is_absolute()) return name;
  const fs::path relative =
      fs::absolute(name, ignored).lexically_normal().lexically_relative(folder);
  return relative.empty() ? name : relative.string();
}

// A loaded scenario keeps no paths, so these come from the settings themselves.
bool CopyPathSetting(const std::string& key, const std::string& value, const fs::path& folder,
                     YAML::Node patch) {
  const bool of_level = key == "level" || key == "level.file";
  const bool of_skill = key.starts_with("skills.") && key.ends_with(".script");
  if (!of_level && !of_skill && key != "script" && key != "damage_table") return false;
  const YAML::Node written = YAML::Load(value);
  if (!written.IsScalar()) return false;
  const std::string path = NamedFrom(folder, written.Scalar());
  if (of_level) {
    patch["level"]["file"] = path;
  } else if (of_skill) {
    patch["skills"][AfterStep(key.substr(0, key.rfind('.')), "skills")]["script"] = path;
  } else {
    patch[key] = path;
  }
  return true;
}

std::string PatchText(const LoadRequest& request, const v1::Scenario& tuned,
                      const fs::path& folder) {
  YAML::Node patch(YAML::NodeType::Map);
  if (IsBareLevel(request)) {
    // A skirmish is in no file that could be included.
    patch["level"]["file"] = NamedFrom(folder, request.input);
    for (const char* key : {"find_links", "factions", "spawns", "player_spawns"})
      CopyKey(tuned, key, patch);
  } else {
    patch["include"] = NamedFrom(folder, request.input);
  }
  if (tuned.has_mode() && (IsBareLevel(request) || !request.mode.empty()))
    CopyKey(tuned, "mode", patch);
  for (const std::string& setting : AllSets(request)) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(DecodeInput(setting), absl::MaxSplits('=', 1));
    const std::string key =
        absl::StrReplaceAll(absl::StripAsciiWhitespace(sides.first), {{"[", "."}, {"]", ""}});
    if (!CopyPathSetting(key, sides.second, folder, patch)) CopyKey(tuned, key, patch);
  }
  return YAML::Dump(patch) + "\n";
}

}  // namespace

absl::StatusOr<std::string> TunedScenario(const LoadRequest& request, const std::string& path,
                                          const std::string& remarks, Executor& executor) {
  LoadRequest quiet = request;
  quiet.warn = quiet.note = quiet.on_unused = nullptr;
  ASSIGN_OR_RETURN(const std::shared_ptr<const Model> model, LoadModel(quiet, executor, nullptr));
  const v1::Scenario tuned = StoreDefinitions(model->rules).scenario();

  // Text that is not in a file names paths from the working directory.
  std::error_code ignored;
  const fs::path here = fs::current_path(ignored);
  const auto again =
      LoadModel({.scenario_yaml = PatchText(request, tuned, here), .cache_dir = request.cache_dir},
                executor, nullptr);
  if (!again.ok() || (*again)->hash != model->hash) {
    return BadInput(
        "these settings cannot be written as a patch over %s; move each --set into a scenario "
        "file, and tune that%s",
        request.input, again.ok() ? "" : "\n" + MessageOf(again.status()));
  }

  std::string text(kTunedScenarioOpening);
  for (const absl::string_view line :
       absl::StrSplit(remarks, absl::ByAnyChar("\r\n"), absl::SkipEmpty()))
    text += "# " + std::string(line) + "\n";
  const fs::path folder = fs::absolute(path, ignored).lexically_normal().parent_path();
  return text + PatchText(request, tuned, IsStream(path) ? here : folder);
}

}  // namespace enfilade
