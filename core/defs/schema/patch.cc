#include "core/defs/schema/patch.h"

#include <memory>

#include <google/protobuf/unknown_field_set.h>

namespace enfilade {
namespace {

void PatchMap(Message& target, const MessageField& to, const Message& patch,
              const MessageField& from) {
  const std::map<std::string, Message*> existing = MutableEntries(target, to);
  for (const auto& [key, value] : Entries(patch, from)) {
    const auto found = existing.find(key);
    Patch(found != existing.end() ? *found->second : AddEntry(target, to, key), *value);
  }
}

void ReplaceList(Message& target, const MessageField& to, const Message& patch,
                 const MessageField& from) {
  const google::protobuf::Reflection& writer = *target.GetReflection();
  const google::protobuf::Reflection& reader = *patch.GetReflection();
  writer.ClearField(&target, &to);
  for (int i = 0; i < reader.FieldSize(patch, &from); ++i) {
    if (to.message_type() != nullptr) {
      writer.AddMessage(&target, &to)->CopyFrom(reader.GetRepeatedMessage(patch, &from, i));
    } else {
      writer.AddString(&target, &to, reader.GetRepeatedString(patch, &from, i));
    }
  }
}

void PatchSingle(Message& target, const MessageField& to, const Message& patch,
                 const MessageField& from) {
  const google::protobuf::Reflection& writer = *target.GetReflection();
  const google::protobuf::Reflection& reader = *patch.GetReflection();
  switch (to.cpp_type()) {
    case MessageField::CPPTYPE_MESSAGE:
      if (IsWholeValue(*to.message_type())) writer.ClearField(&target, &to);
      return Patch(*writer.MutableMessage(&target, &to), reader.GetMessage(patch, &from));
    case MessageField::CPPTYPE_STRING:
      return writer.SetString(&target, &to, reader.GetString(patch, &from));
    default:
      return SetNumber(target, to, NumberIn(patch, from));
  }
}

}  // namespace

void PatchField(Message& target, const MessageField& to, const Message& patch,
                const MessageField& from) {
  if (to.is_map()) {
    PatchMap(target, to, patch, from);
  } else if (to.is_repeated()) {
    ReplaceList(target, to, patch, from);
  } else {
    PatchSingle(target, to, patch, from);
  }
}

// The mark is an unknown field with the list's number, which lasts through copying and saving.
void MarkListEmptied(Message& patch, const MessageField& list) {
  google::protobuf::UnknownFieldSet& marks = *patch.GetReflection()->MutableUnknownFields(&patch);
  marks.DeleteByNumber(list.number());
  marks.AddVarint(list.number(), 0);
}

void Patch(Message& target, const Message& patch) {
  const google::protobuf::UnknownFieldSet& marks = patch.GetReflection()->GetUnknownFields(patch);
  for (int i = 0; i < marks.field_count(); ++i) {
    const MessageField* list = target.GetDescriptor()->FindFieldByNumber(marks.field(i).number());
    if (list == nullptr || !list->is_repeated()) continue;
    target.GetReflection()->ClearField(&target, list);
    MarkListEmptied(target, *list);
  }
  for (const MessageField* field : SetFields(patch)) PatchField(target, *field, patch, *field);
}

void PatchBeneath(Message& target, const Message& base) {
  const std::unique_ptr<Message> merged(base.New());
  merged->CopyFrom(base);
  Patch(*merged, target);
  target.CopyFrom(*merged);
}

}  // namespace enfilade
