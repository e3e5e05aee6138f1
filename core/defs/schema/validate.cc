#include "core/defs/schema/validate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <absl/functional/function_ref.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

// Visits each message that a set field holds, with its path.
void ForEachInner(const Message& message, const MessageField& field, const std::string& path,
                  absl::FunctionRef<void(const Message&, const std::string&)> visit) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field.is_map()) {
    for (const auto& [name, entry] : Entries(message, field)) visit(*entry, FieldPath(path, name));
  } else if (field.is_repeated()) {
    for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
      visit(reflection.GetRepeatedMessage(message, &field, i), ItemPath(path, i));
    }
  } else {
    visit(reflection.GetMessage(message, &field), path);
  }
}

class ValueChecker {
 public:
  ValueChecker(const Message& root, Faults& faults) : faults_(faults) {
    for (const MessageField* field : AllFields(*root.GetDescriptor())) {
      if (!field->is_map()) continue;
      sections_[field->name()] = KeysOf(Entries(root, *field));
      for (const std::string& name : sections_[field->name()]) {
        CheckName(name, FieldPath(field->name(), name), faults);
      }
    }
  }

  // The parts of a point, a range or a list of names obey `outer`, the rule of the whole.
  void Check(const Message& message, const std::string& path, const v1::FieldRule& outer) {
    const MessageType& type = *message.GetDescriptor();
    const bool is_value = IsWholeValue(type) || IsRange(type);
    for (const MessageField* field : SetFields(message)) {
      const v1::FieldRule& rule = is_value ? outer : RuleOf(*field);
      const bool is_bare_list = is_value && field->is_repeated();
      CheckField(message, *field, is_bare_list ? path : FieldPath(path, field->name()), rule);
    }
  }

  std::set<std::string> TakeNamed() { return std::move(named_); }

 private:
  void CheckField(const Message& message, const MessageField& field, const std::string& path,
                  const v1::FieldRule& rule) {
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    if (field.message_type() != nullptr) {
      ForEachInner(message, field, path, [&](const Message& inner, const std::string& inner_path) {
        Check(inner, inner_path, rule);
      });
    } else if (field.cpp_type() != MessageField::CPPTYPE_STRING) {
      CheckNumber(NumberIn(message, field), path, rule);
    } else if (!field.is_repeated()) {
      CheckText(reflection.GetString(message, &field), path, rule);
    } else {
      std::set<std::string> seen;
      for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
        const std::string text = reflection.GetRepeatedString(message, &field, i);
        CheckText(text, ItemPath(path, i), rule);
        if (!seen.insert(text).second) faults_.Add(path, Quoted(text) + " is listed twice");
      }
    }
  }

  void CheckNumber(double number, const std::string& path, const v1::FieldRule& rule) {
    const std::string unit = rule.unit().empty() ? "" : " " + rule.unit();
    if (!std::isfinite(number)) {
      faults_.Add(path, "the number is not finite");
    } else if (rule.has_min() && number < rule.min()) {
      faults_.Add(path, absl::StrFormat("%.10g is too small; the least is %.10g%s", number,
                                        rule.min(), unit));
    } else if (rule.has_max() && number > rule.max()) {
      faults_.Add(path, absl::StrFormat("%.10g is too large; the most is %.10g%s", number,
                                        rule.max(), unit));
    }
  }

  void CheckText(const std::string& text, const std::string& path, const v1::FieldRule& rule) {
    const std::vector<std::string> choices(rule.choices().begin(), rule.choices().end());
    if (!choices.empty() && std::ranges::count(choices, text) == 0) {
      faults_.AddUnknown(path, "choice", text, choices);
    }
    if (rule.names().empty()) return;
    const bool may_be_none = path.ends_with(".weapon_skill");
    if (may_be_none && text == kNoWeaponSkill) return;
    const std::vector<std::string>& names = sections_[rule.names()];
    if (std::ranges::binary_search(names, text)) {
      named_.insert(FieldPath(rule.names(), text));
    } else {
      faults_.AddUnknown(path, rule.names() + " entry", text, names);
    }
  }

  Faults& faults_;
  std::map<std::string, std::vector<std::string>> sections_;  // Each sorted.
  std::set<std::string> named_;
};

void CheckRangeOrder(const Message& range, const std::string& path, Faults& faults) {
  const std::vector<const MessageField*> ends = SetFields(range);
  if (ends.size() < 2) return;
  const double min = NumberIn(range, *ends[0]);
  const double max = NumberIn(range, *ends[1]);
  if (min > max) faults.Add(path, absl::StrFormat("min %g is greater than max %g", min, max));
}

}  // namespace

std::set<std::string> CheckValues(const Message& root, Faults& faults) {
  ValueChecker checker(root, faults);
  checker.Check(root, "", v1::FieldRule::default_instance());
  return checker.TakeNamed();
}

void CheckComplete(const Message& message, const std::string& path, Faults& faults) {
  const MessageType& type = *message.GetDescriptor();
  if (IsRange(type)) return CheckRangeOrder(message, path, faults);
  const std::vector<const MessageField*> set = SetFields(message);
  for (const MessageField* field : AllFields(type)) {
    if (std::ranges::count(set, field) == 0) {
      if (RuleOf(*field).required()) faults.Add(path, Quoted(field->name()) + " is missing");
    } else if (field->message_type() != nullptr) {
      ForEachInner(message, *field, FieldPath(path, field->name()),
                   [&](const Message& inner, const std::string& inner_path) {
                     CheckComplete(inner, inner_path, faults);
                   });
    }
  }
}

void CheckName(const std::string& name, const std::string& path, Faults& faults) {
  constexpr size_t kLongestName = 64;
  if (name.empty() || name.size() > kLongestName ||
      std::ranges::any_of(name, absl::ascii_iscntrl)) {
    faults.Add(path, absl::StrFormat("%s is no name: a name has 1 to %d bytes, on one line",
                                     Quoted(name), kLongestName));
  }
}

}  // namespace enfilade
