#include "core/defs/read/presets.h"

#include <algorithm>

#include "core/defs/read/message_reader.h"
#include "core/defs/schema/patch.h"
#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

// Whether presets alone make a whole message of this type.
bool IsParameterGroup(const MessageType& type) {
  const auto is_required = [](const MessageField* field) { return RuleOf(*field).required(); };
  return !IsWholeValue(type) && !IsRange(type) &&
         std::ranges::none_of(AllFields(type), is_required);
}

}  // namespace

const Message& Presets::PresetsOf(const Message& message) {
  std::unique_ptr<Message>& presets = parsed_[message.GetDescriptor()];
  if (presets != nullptr) return *presets;
  presets.reset(message.New());
  for (const MessageField* field : AllFields(*message.GetDescriptor())) {
    if (!RuleOf(*field).has_preset()) continue;
    // Presets are part of the program, and a test reads every one.
    Faults faults;
    const DocumentNode value = ParseYaml(RuleOf(*field).preset(), field->full_name()).value();
    PatchFromDocument(*presets, "", MapOfOne(field->name(), value), {}, faults);
  }
  return *presets;
}

void Presets::FillOwnFields(Message& message) { PatchBeneath(message, PresetsOf(message)); }

void Presets::Fill(Message& message) {
  FillOwnFields(message);
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (const MessageField* field : AllFields(*message.GetDescriptor())) {
    if (field->message_type() == nullptr) continue;
    if (field->is_map()) {
      for (const auto& [name, entry] : MutableEntries(message, *field)) Fill(*entry);
    } else if (field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        Fill(*reflection.MutableRepeatedMessage(&message, field, i));
      }
    } else if (reflection.HasField(message, field) || IsParameterGroup(*field->message_type())) {
      Fill(*reflection.MutableMessage(&message, field));
    }
  }
}

}  // namespace enfilade
