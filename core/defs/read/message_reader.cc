#include "core/defs/read/message_reader.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include "core/base/text.h"
#include "core/defs/schema/patch.h"
#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

using NodeKind = DocumentNode::Kind;

std::string DescribeNode(const DocumentNode& node) {
  if (node.kind == NodeKind::kScalar) return Quoted(node.text);
  if (node.kind == NodeKind::kList) return absl::StrCat("a list of ", node.children.size());
  return node.kind == NodeKind::kMap ? "a map" : "nothing";
}

std::optional<double> ParseBoolean(const std::string& text) {
  const std::string word = absl::AsciiStrToLower(text);
  if (word == "true" || word == "yes" || word == "on") return 1;
  if (word == "false" || word == "no" || word == "off") return 0;
  return std::nullopt;
}

// "Machine gun" and "machine-gun" both mean the choice "machine_gun".
std::string SpellAsChoice(const std::string& text, const MessageField& field) {
  const auto& choices = RuleOf(field).choices();
  if (choices.empty()) return text;
  const std::string spelt =
      absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" ", "_"}, {"-", "_"}});
  return std::find(choices.begin(), choices.end(), spelt) != choices.end() ? spelt : text;
}

class MessageReader {
 public:
  MessageReader(const DocumentSource& source, Faults& faults) : source_(source), faults_(faults) {}

  void ReadMessage(Message& message, const std::string& path, const DocumentNode& node) {
    const MessageType& type = *message.GetDescriptor();
    if (node.kind == NodeKind::kMap) {
      for (const DocumentNode::Child& child : node.children) ReadKey(message, path, child);
    } else if (IsPoint(type) || IsRange(type)) {
      ReadTuple(message, path, node);
    } else if (const MessageField* shorthand = ShorthandOf(type)) {
      ReadField(message, *shorthand, path, node);
    } else if (node.kind != NodeKind::kNothing) {
      Expected("a map of keys and values", path, node);
    }
  }

 private:
  void Expected(const std::string& what, const std::string& path, const DocumentNode& found) {
    faults_.Add(path, "expected " + what + ", but found " + DescribeNode(found));
  }

  std::string Origin(int line) const {
    return source_.has_lines ? absl::StrCat(source_.name, ":", line) : source_.name;
  }

  void NoteOrigin(const std::string& path, int line) {
    if (source_.lies_beneath) return faults_.OfferOrigin(path, Origin(line));
    faults_.SetOrigin(path, Origin(line));
  }

  void ReadKey(Message& message, const std::string& path, const DocumentNode::Child& child) {
    const MessageType& type = *message.GetDescriptor();
    const MessageField* field = FieldWithKey(type, child.key);
    if (field == nullptr) {
      faults_.AddLocated(absl::StrCat(Origin(child.line), ": ", path, path.empty() ? "" : ": ",
                                      "unknown key ", Quoted(child.key),
                                      Suggestion(child.key, FieldNames(type))));
      return;
    }
    const std::string field_path = FieldPath(path, child.key);
    NoteOrigin(field_path, child.line);
    ReadField(message, *field, field_path, *child.value);
  }

  // [x, y, z], [min, max], or one number for both ends of a range.
  void ReadTuple(Message& message, const std::string& path, const DocumentNode& node) {
    const MessageType& type = *message.GetDescriptor();
    if (node.kind == NodeKind::kScalar && IsRange(type)) {
      if (ReadNumber(message, *type.field(0), path, node)) {
        SetNumber(message, *type.field(1), NumberIn(message, *type.field(0)));
      }
    } else if (node.kind == NodeKind::kList && node.children.size() == type.field_count()) {
      for (int i = 0; i < type.field_count(); ++i) {
        ReadNumber(message, *type.field(i), path, *node.children[i].value);
      }
    } else {
      Expected(IsRange(type) ? "[min, max] or one number" : "[x, y, z]", path, node);
    }
  }

  void ReadField(Message& message, const MessageField& field, const std::string& path,
                 const DocumentNode& node) {
    if (field.is_map()) {
      ReadMap(message, field, path, node);
    } else if (field.is_repeated()) {
      ReadList(message, field, path, node);
    } else {
      ReadValue(message, field, path, node);
    }
  }

  void ReadMap(Message& message, const MessageField& field, const std::string& path,
               const DocumentNode& node) {
    if (node.kind != NodeKind::kMap && node.kind != NodeKind::kNothing) {
      return Expected("a map from names to definitions", path, node);
    }
    for (const DocumentNode::Child& child : node.children) {
      const std::string entry_path = FieldPath(path, child.key);
      NoteOrigin(entry_path, child.line);
      ReadMessage(AddEntry(message, field, child.key), entry_path, *child.value);
    }
  }

  void ReadList(Message& message, const MessageField& field, const std::string& path,
                const DocumentNode& node) {
    const bool of_names = field.message_type() == nullptr;
    if (node.kind == NodeKind::kScalar && of_names) return ReadValue(message, field, path, node);
    if (node.kind != NodeKind::kList && node.kind != NodeKind::kNothing) {
      return Expected("a list", path, node);
    }
    if (node.children.empty() && RuleOf(field).required()) {
      return faults_.Add(path, "the list must not be empty");
    }
    if (node.children.empty() && !of_names) MarkListEmptied(message, field);
    for (int i = 0; i < node.children.size(); ++i) {
      const std::string item_path = ItemPath(path, i);
      NoteOrigin(item_path, node.children[i].line);
      ReadValue(message, field, item_path, *node.children[i].value);
    }
  }

  // Sets a single field, or adds to a list.
  void ReadValue(Message& message, const MessageField& field, const std::string& path,
                 const DocumentNode& node) {
    const google::protobuf::Reflection& reflection = *message.GetReflection();
    if (field.message_type() != nullptr) {
      ReadMessage(field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                      : *reflection.MutableMessage(&message, &field),
                  path, node);
    } else if (field.cpp_type() != MessageField::CPPTYPE_STRING) {
      ReadNumber(message, field, path, node);
    } else if (node.kind != NodeKind::kScalar) {
      Expected("a name", path, node);
    } else if (field.is_repeated()) {
      reflection.AddString(&message, &field, node.text);
    } else {
      reflection.SetString(&message, &field, SpellAsChoice(node.text, field));
    }
  }

  bool ReadNumber(Message& message, const MessageField& field, const std::string& path,
                  const DocumentNode& node) {
    const auto refuse = [&](const std::string& what) {
      Expected(what, path, node);
      return false;
    };
    double number = 0;
    if (field.cpp_type() == MessageField::CPPTYPE_BOOL) {
      const std::optional<double> truth = ParseBoolean(node.text);
      if (!truth) return refuse("true or false");
      number = *truth;
    } else if (!absl::SimpleAtod(node.text, &number) || !std::isfinite(number)) {
      return refuse("a finite number");
    }
    const bool is_unsigned = field.cpp_type() == MessageField::CPPTYPE_UINT32;
    if (is_unsigned || field.cpp_type() == MessageField::CPPTYPE_INT32) {
      if (number != std::floor(number)) return refuse("a whole number");
      if (number < (is_unsigned ? 0 : INT32_MIN) || number > INT32_MAX) {
        return refuse("a whole number that fits in 32 bits");
      }
    }
    SetNumber(message, field, number + 0.0);  // The sum turns -0 into 0.
    return true;
  }

  const DocumentSource& source_;
  Faults& faults_;
};

}  // namespace

void PatchFromDocument(Message& target, const std::string& path, const DocumentNode& node,
                       const DocumentSource& source, Faults& faults) {
  const std::unique_ptr<Message> patch(target.New());
  MessageReader(source, faults).ReadMessage(*patch, path, node);
  // A message cannot tell an empty list or a zero coordinate from an unset one. The document can.
  for (const DocumentNode::Child& child : node.children) {
    const MessageField* field = target.GetDescriptor()->FindFieldByName(child.key);
    if (field != nullptr && !field->has_presence() && !field->is_map()) {
      target.GetReflection()->ClearField(&target, field);
    }
  }
  Patch(target, *patch);
}

DocumentNode MapOfOne(const std::string& key, DocumentNode value) {
  const int line = value.line;
  return {.kind = NodeKind::kMap,
          .line = line,
          .children = {{key, line, std::make_shared<DocumentNode>(std::move(value))}}};
}

}  // namespace enfilade
