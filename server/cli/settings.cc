#include "server/cli/settings.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <type_traits>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <yaml-cpp/yaml.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/read/document.h"
#include "server/ops/small_file.h"

namespace enfilade {
namespace {

constexpr const char* kConfigFlagName = "--config";

struct Setting {
  std::string source;  // For errors.
  std::vector<std::string> values;
};

using SettingsByKey = std::map<std::string, Setting>;

std::string SettingKey(const Flag& flag) {
  return absl::AsciiStrToLower(absl::StripPrefix(flag.name, "--"));
}

bool IsRepeated(const Flag& flag) {
  return std::holds_alternative<std::vector<std::string>*>(flag.variable);
}

std::optional<Setting> SettingFromEnvironment(const Flag& flag) {
  const std::string variable =
      "ENFILADE_" + absl::AsciiStrToUpper(absl::StrReplaceAll(SettingKey(flag), {{"-", "_"}}));
  const char* text = std::getenv(variable.c_str());
  if (text == nullptr || *text == 0) return std::nullopt;
  if (!IsRepeated(flag)) return Setting{variable, {text}};
  return Setting{variable, absl::StrSplit(text, '\n', absl::SkipWhitespace())};
}

template <typename T>
absl::Status ParseSetting(const std::string& text, const Flag& flag, T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    value = text;
  } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    value.push_back(text);
  } else if constexpr (std::is_same_v<T, bool>) {
    if (!absl::SimpleAtob(text, &value)) return BadInput("'%s' is not true or false", text);
  } else if constexpr (std::is_arithmetic_v<T>) {
    if constexpr (std::is_integral_v<T>) {
      if (!absl::SimpleAtoi(text, &value)) return BadInput("'%s' is not a whole number", text);
    } else if (!absl::SimpleAtod(text, &value)) {
      return BadInput("'%s' is not a number", text);
    }
    const bool is_within = value >= flag.min && value <= flag.max;
    if (flag.max > flag.min && !is_within) {
      return BadInput("'%s' is not a number from %.10g to %.10g", text, flag.min, flag.max);
    }
  } else {
    return ParseSetting(text, flag, value.emplace());
  }
  return absl::OkStatus();
}

absl::Status AssignSetting(const Setting& setting, const Flag& flag) {
  if (setting.values.size() != 1 && !IsRepeated(flag)) {
    return BadInput("%s: it takes one value", setting.source);
  }
  for (const std::string& text : setting.values) {
    const auto parse = [&](auto* variable) { return ParseSetting(text, flag, *variable); };
    RETURN_IF_ERROR(Within(setting.source, std::visit(parse, flag.variable)));
  }
  return absl::OkStatus();
}

absl::StatusOr<Setting> SettingFromYaml(const YAML::Node& node, const std::string& source) {
  if (node.IsScalar()) return Setting{source, {node.Scalar()}};
  if (!node.IsSequence()) return BadInput("%s: it needs a value, or a list of values", source);
  Setting setting{source, {}};
  for (const auto& item : node) {
    if (!item.IsScalar()) return BadInput("%s: each item must be text; put it in quotes", source);
    setting.values.push_back(item.Scalar());
  }
  return setting;
}

absl::StatusOr<SettingsByKey> ReadConfigFile(const std::string& path,
                                             const std::vector<std::string>& keys) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadSmallFile(path));
  const std::string text = DecodeInput(bytes);
  // The scenarios' reader knows whether such bytes are in a comment, and on which line.
  if (!CheckDecoded(text).ok()) RETURN_IF_ERROR(ParseYaml(text, path).status());
  YAML::Node root;
  try {
    root = YAML::Load(text);
  } catch (const YAML::Exception& error) {
    return BadInput("%s:%d: %s", path, error.mark.line + 1, error.msg);
  }
  if (!root.IsMap() && !root.IsNull()) return BadInput("%s must have lines of KEY: VALUE", path);

  SettingsByKey settings;
  for (const auto& entry : root) {
    const std::string key = entry.first.Scalar();
    const std::string place = absl::StrFormat("%s:%d", path, entry.first.Mark().line + 1);
    if (std::ranges::count(keys, key) == 0) {
      return BadInput("%s: unknown key '%s'%s", place, key, Suggestion(key, keys));
    }
    if (settings.contains(key)) return BadInput("%s: '%s' is given twice", place, key);
    ASSIGN_OR_RETURN(settings[key],
                     SettingFromYaml(entry.second, absl::StrFormat("%s: %s", place, key)));
  }
  return settings;
}

}  // namespace

Flag ConfigFlag(std::optional<std::string>* path) {
  return {kConfigFlagName, path, "A YAML file of these flags; ENFILADE_* variables override it",
          "FILE"};
}

absl::Status ApplySettings(const std::vector<Flag>& flags,
                           const std::function<bool(const Flag&)>& was_given) {
  std::optional<std::string> config_path;
  std::vector<std::string> keys;
  std::vector<const Flag*> unset;
  for (const Flag& flag : flags) {
    if (!was_given(flag)) {
      const std::optional<Setting> setting = SettingFromEnvironment(flag);
      if (setting) RETURN_IF_ERROR(AssignSetting(*setting, flag));
      if (!setting) unset.push_back(&flag);
    }
    if (flag.name == kConfigFlagName) {
      config_path = *std::get<std::optional<std::string>*>(flag.variable);
    } else {
      keys.push_back(SettingKey(flag));
    }
  }
  if (!config_path) return absl::OkStatus();

  ASSIGN_OR_RETURN(const SettingsByKey settings, ReadConfigFile(*config_path, keys));
  for (const Flag* flag : unset) {
    const auto found = settings.find(SettingKey(*flag));
    if (found != settings.end()) RETURN_IF_ERROR(AssignSetting(found->second, *flag));
  }
  return absl::OkStatus();
}

}  // namespace enfilade
