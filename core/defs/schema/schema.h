// Reads the field options of options.proto, and adds helpers that protobuf's reflection lacks.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

namespace enfilade {

namespace v1 {
class FieldRule;
}

using Message = google::protobuf::Message;
using MessageType = google::protobuf::Descriptor;
using MessageField = google::protobuf::FieldDescriptor;

const v1::FieldRule& RuleOf(const MessageField& field);

// The field that is set when YAML gives a message as a plain value and not as a map, or null.
const MessageField* ShorthandOf(const MessageType& type);

bool IsPoint(const MessageType& type);
bool IsRange(const MessageType& type);

// Whether the type is a point or a list of names, which a patch replaces whole.
bool IsWholeValue(const MessageType& type);

std::vector<const MessageField*> AllFields(const MessageType& type);
std::vector<std::string> FieldNames(const MessageType& type);
// A field's key in YAML, and the field that has a key; or null.
const std::string& KeyOf(const MessageField& field);
const MessageField* FieldWithKey(const MessageType& type, const std::string& key);

// The fields that hold something, in order of their numbers.
std::vector<const MessageField*> SetFields(const Message& message);

// A single number of any type. A boolean is 0 or 1.
double NumberIn(const Message& message, const MessageField& field);
void SetNumber(Message& message, const MessageField& field, double number);

// The entries of a map from names to messages, in order of name.
std::map<std::string, const Message*> Entries(const Message& message, const MessageField& map);
std::map<std::string, Message*> MutableEntries(Message& message, const MessageField& map);

// Adds an empty entry under a key that the map does not have yet.
Message& AddEntry(Message& message, const MessageField& map, const std::string& key);

template <typename Map>
std::vector<std::string> KeysOf(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  std::sort(keys.begin(), keys.end());
  return keys;
}

}  // namespace enfilade
