#include "core/defs/schema/schema.h"

#include "enfilade/v1/geometry.pb.h"
#include "enfilade/v1/options.pb.h"
#include "enfilade/v1/values.pb.h"

namespace enfilade {

const v1::FieldRule& RuleOf(const MessageField& field) {
  return field.options().GetExtension(v1::rule);
}

const MessageField* ShorthandOf(const MessageType& type) {
  return type.FindFieldByName(type.options().GetExtension(v1::shorthand));
}

bool IsPoint(const MessageType& type) { return &type == v1::Vec3::descriptor(); }

bool IsRange(const MessageType& type) {
  return &type == v1::Range::descriptor() || &type == v1::CountRange::descriptor();
}

bool IsWholeValue(const MessageType& type) {
  return IsPoint(type) || &type == v1::NameList::descriptor();
}

std::vector<const MessageField*> AllFields(const MessageType& type) {
  std::vector<const MessageField*> fields(type.field_count());
  for (int i = 0; i < type.field_count(); ++i) fields[i] = type.field(i);
  return fields;
}

std::vector<std::string> FieldNames(const MessageType& type) {
  std::vector<std::string> names;
  for (const MessageField* field : AllFields(type)) names.push_back(KeyOf(*field));
  return names;
}

const std::string& KeyOf(const MessageField& field) {
  return RuleOf(field).key().empty() ? field.name() : RuleOf(field).key();
}

const MessageField* FieldWithKey(const MessageType& type, const std::string& key) {
  for (int i = 0; i < type.field_count(); ++i) {
    if (KeyOf(*type.field(i)) == key) return type.field(i);
  }
  return nullptr;
}

std::vector<const MessageField*> SetFields(const Message& message) {
  std::vector<const MessageField*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

double NumberIn(const Message& message, const MessageField& field) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  switch (field.cpp_type()) {
    case MessageField::CPPTYPE_BOOL:
      return reflection.GetBool(message, &field) ? 1 : 0;
    case MessageField::CPPTYPE_INT32:
      return reflection.GetInt32(message, &field);
    case MessageField::CPPTYPE_UINT32:
      return reflection.GetUInt32(message, &field);
    case MessageField::CPPTYPE_FLOAT:
      return reflection.GetFloat(message, &field);
    default:
      return reflection.GetDouble(message, &field);
  }
}

void SetNumber(Message& message, const MessageField& field, double number) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  switch (field.cpp_type()) {
    case MessageField::CPPTYPE_BOOL:
      return reflection.SetBool(&message, &field, number != 0);
    case MessageField::CPPTYPE_INT32:
      return reflection.SetInt32(&message, &field, static_cast<int32_t>(number));
    case MessageField::CPPTYPE_UINT32:
      return reflection.SetUInt32(&message, &field, static_cast<uint32_t>(number));
    case MessageField::CPPTYPE_FLOAT:
      return reflection.SetFloat(&message, &field, static_cast<float>(number));
    default:
      return reflection.SetDouble(&message, &field, number);
  }
}

// Reflection shows a map as a list of pairs.

std::map<std::string, const Message*> Entries(const Message& message, const MessageField& map) {
  const MessageType& pair_type = *map.message_type();
  std::map<std::string, const Message*> entries;
  for (int i = 0; i < message.GetReflection()->FieldSize(message, &map); ++i) {
    const Message& pair = message.GetReflection()->GetRepeatedMessage(message, &map, i);
    entries[pair.GetReflection()->GetString(pair, pair_type.map_key())] =
        &pair.GetReflection()->GetMessage(pair, pair_type.map_value());
  }
  return entries;
}

std::map<std::string, Message*> MutableEntries(Message& message, const MessageField& map) {
  const MessageType& pair_type = *map.message_type();
  std::map<std::string, Message*> entries;
  for (int i = 0; i < message.GetReflection()->FieldSize(message, &map); ++i) {
    Message& pair = *message.GetReflection()->MutableRepeatedMessage(&message, &map, i);
    entries[pair.GetReflection()->GetString(pair, pair_type.map_key())] =
        pair.GetReflection()->MutableMessage(&pair, pair_type.map_value());
  }
  return entries;
}

Message& AddEntry(Message& message, const MessageField& map, const std::string& key) {
  Message& pair = *message.GetReflection()->AddMessage(&message, &map);
  pair.GetReflection()->SetString(&pair, map.message_type()->map_key(), key);
  return *pair.GetReflection()->MutableMessage(&pair, map.message_type()->map_value());
}

}  // namespace enfilade
