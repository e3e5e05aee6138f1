#include "core/defs/read/setting.h"

#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/read/message_reader.h"

namespace enfilade {
namespace {

// Follows a setting's key down from the root, a step at a time.
class SettingCursor {
 public:
  SettingCursor(Message& root, std::string key, std::string origin)
      : message_(&root), rest_(std::move(key)), origin_(std::move(origin)) {}

  absl::StatusOr<std::vector<AddedEntry>> Apply(DocumentNode value, Faults& faults) {
    while (!rest_.empty()) {
      const std::string name = Take(FirstStep());
      const MessageType& type = *message_->GetDescriptor();
      const MessageField* field = FieldWithKey(type, name);
      if (field == nullptr) {
        return BadInput("unknown key %s%s", Quoted(name), Suggestion(name, FieldNames(type)));
      }
      if (rest_.empty()) {
        if (field->is_map()) NoteNewKeys(*field, value);
        value = MapOfOne(name, std::move(value));
        break;
      }
      RETURN_IF_ERROR(Enter(*field));
    }
    faults.SetOrigin(path_, origin_);
    PatchFromDocument(*message_, path_, value, {origin_, false}, faults);
    return added_;
  }

 private:
  std::string FirstStep() const { return rest_.substr(0, rest_.find('.')); }

  std::string Take(std::string step) {
    rest_.erase(0, step.size() + 1);
    return step;
  }

  // Names may hold dots, so the longest that fits wins.
  std::string TakeName(const std::vector<std::string>& names) {
    std::string best = FirstStep();
    for (const std::string& name : names) {
      const bool fits = rest_ == name || rest_.starts_with(name + ".");
      if (fits && name.size() > best.size()) best = name;
    }
    return Take(best);
  }

  absl::Status Enter(const MessageField& field) {
    path_ = FieldPath(path_, field.name());
    const MessageType* type = field.message_type();
    if (type == nullptr || (IsWholeValue(*type) && !IsPoint(*type))) {
      return BadInput("%s has no part %s; set it whole", path_, Quoted(rest_));
    }
    if (field.is_map()) {
      EnterEntry(field);
    } else if (field.is_repeated()) {
      return EnterItem(field);
    } else {
      message_ = message_->GetReflection()->MutableMessage(message_, &field);
    }
    return absl::OkStatus();
  }

  void EnterEntry(const MessageField& map) {
    const std::map<std::string, Message*> entries = MutableEntries(*message_, map);
    const std::string key = TakeName(KeysOf(entries));
    const auto found = entries.find(key);
    if (found == entries.end()) NoteNewKey(path_, key, KeysOf(entries));
    message_ = found != entries.end() ? found->second : &AddEntry(*message_, map, key);
    path_ = FieldPath(path_, key);
  }

  void NoteNewKeys(const MessageField& map, const DocumentNode& value) {
    const std::map<std::string, const Message*> entries = Entries(*message_, map);
    for (const DocumentNode::Child& child : value.children) {
      if (entries.contains(child.key)) continue;
      NoteNewKey(FieldPath(path_, map.name()), child.key, KeysOf(entries));
    }
  }

  void NoteNewKey(const std::string& map, const std::string& key,
                  const std::vector<std::string>& keys) {
    added_.push_back({FieldPath(map, key),
                      absl::StrFormat("%s: %s has no entry %s, and nothing uses a new one%s",
                                      origin_, map, Quoted(key), Suggestion(key, keys))});
  }

  std::vector<std::string> ItemNames(const MessageField& list) const {
    const MessageField* name = list.message_type()->FindFieldByName("name");
    std::vector<std::string> names(message_->GetReflection()->FieldSize(*message_, &list));
    for (int i = 0; name != nullptr && i < names.size(); ++i) {
      const Message& item = message_->GetReflection()->GetRepeatedMessage(*message_, &list, i);
      names[i] = item.GetReflection()->GetString(item, name);
    }
    return names;
  }

  absl::Status EnterItem(const MessageField& list) {
    std::vector<std::string> names = ItemNames(list);
    const int count = static_cast<int>(names.size());
    const std::string step = TakeName(names);
    int index = static_cast<int>(std::ranges::find(names, step) - names.begin());
    if (step.empty() || (index == count && !absl::SimpleAtoi(step, &index))) {
      std::erase(names, "");
      return BadInput("%s has no item named %s%s", path_, Quoted(step), Suggestion(step, names));
    }
    if (index < 0 || index >= count) {
      return BadInput("%s has no item %d: it has %d, counted from 0", path_, index, count);
    }
    message_ = message_->GetReflection()->MutableRepeatedMessage(message_, &list, index);
    path_ = ItemPath(path_, index);
    return absl::OkStatus();
  }

  Message* message_;
  std::string path_;
  std::string rest_;
  std::string origin_;
  std::vector<AddedEntry> added_;
};

}  // namespace

absl::StatusOr<std::vector<AddedEntry>> ApplySetting(Message& root, const std::string& setting,
                                                     Faults& faults) {
  const std::string text = DecodeInput(setting);
  const std::string origin = "--set " + DecodeText(setting);
  RETURN_IF_ERROR(Within(origin, CheckDecoded(text)));
  const size_t equals = text.find('=');
  const std::string key = absl::StrReplaceAll(absl::StripAsciiWhitespace(text.substr(0, equals)),
                                              {{"[", "."}, {"]", ""}});
  if (equals == std::string::npos || key.empty()) {
    return BadInput("%s: expected KEY.PATH=VALUE", origin);
  }
  if (key == "include") return BadInput("%s: only a file can include another", origin);
  ASSIGN_OR_RETURN(DocumentNode value, ParseYaml(text.substr(equals + 1), origin));
  auto added = SettingCursor(root, key, origin).Apply(std::move(value), faults);
  if (!added.ok()) return Within(origin, added.status());
  return added;
}

}  // namespace enfilade
