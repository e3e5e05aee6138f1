#include "core/defs/read/markup_fields.h"

#include <algorithm>
#include <memory>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"
#include "enfilade/v1/options.pb.h"

namespace enfilade {
namespace {

DocumentNode ScalarNode(std::string text) {
  return {.kind = DocumentNode::Kind::kScalar, .text = std::move(text)};
}

DocumentNode NumberNode(double number) { return ScalarNode(absl::StrFormat("%.15g", number)); }

void AddChild(DocumentNode& parent, const std::string& key, DocumentNode child) {
  parent.children.push_back({key, 0, std::make_shared<DocumentNode>(std::move(child))});
}

DocumentNode PointNode(glm::dvec3 point) {
  DocumentNode list{.kind = DocumentNode::Kind::kList};
  for (int axis = 0; axis < 3; ++axis) AddChild(list, "", NumberNode(point[axis]));
  return list;
}

// The fields that follow from where a node is, which way it is turned and how large it is.
std::map<std::string, DocumentNode> PlacementOf(const MarkupNode& node, const MessageType& type) {
  std::map<std::string, DocumentNode> values;
  const MessageField* size = type.FindFieldByName("size");
  const bool is_box = size != nullptr && (RuleOf(*size).required() || node.has_mesh);
  const bool is_cylinder = !is_box && type.FindFieldByName("height") != nullptr;
  for (const char* place : {"at", "from"}) {
    if (type.FindFieldByName(place) != nullptr)
      values[place] = PointNode(is_box || node.has_mesh ? node.base : node.position);
  }
  // A node that was never turned sets no facing, so that a spawn faces its goal.
  const MessageField* facing = type.FindFieldByName("facing");
  const double degrees = is_box ? node.box_facing_degrees : node.facing_degrees;
  if (facing != nullptr && (degrees != 0 || RuleOf(*facing).required()))
    values["facing"] = NumberNode(degrees);
  if (is_box) values["size"] = PointNode(node.size);
  if (is_cylinder && (node.has_mesh || node.is_scaled))
    values["radius"] = NumberNode(std::max(node.size.x, node.size.z) / 2);
  if (is_cylinder && node.has_mesh) values["height"] = NumberNode(node.size.y);
  if (type.FindFieldByName("name") != nullptr) values["name"] = ScalarNode(node.name);
  return values;
}

// So that "stop 2" comes before "stop 10".
std::pair<std::string, std::string> NaturalOrderOf(const MarkupNode* node) {
  const size_t digits_at = node->name.find_last_not_of("0123456789") + 1;
  return {node->name.substr(0, digits_at), absl::StrFormat("%20s", node->name.substr(digits_at))};
}

}  // namespace

std::string OriginOfNode(const MarkupNode& node) {
  return node.file + ": node " + Quoted(node.name);
}

MarkupFields::MarkupFields(std::span<const MarkupNode> nodes) : nodes_(nodes) {
  for (const MarkupNode& node : nodes) by_name_.emplace(node.name, &node);
}

absl::StatusOr<glm::dvec3> MarkupFields::PositionNamed(const std::string& name) const {
  const auto [first, end] = by_name_.equal_range(name);
  if (first == end)
    return BadInput("there is no node %s%s", Quoted(name), Suggestion(name, KeysOf(by_name_)));
  if (std::next(first) != end) return BadInput("several nodes are named %s", Quoted(name));
  const MarkupNode& node = *first->second;
  return node.has_mesh ? node.base : node.position;
}

absl::Status MarkupFields::AddExtras(const MarkupNode& node, const MessageType& type,
                                     Values& values) const {
  for (const auto& [key, written] : node.fields) {
    const std::string text(absl::StripAsciiWhitespace(written));
    const MessageField* field = type.FindFieldByName(key);
    const MessageType* inner = field != nullptr ? field->message_type() : nullptr;
    if (inner == nullptr) {
      values[key] = ScalarNode(text);
    } else if (text.starts_with('[') || text.starts_with('{')) {
      ASSIGN_OR_RETURN(values[key], ParseYaml(text, key));
    } else if (IsPoint(*inner)) {
      const absl::StatusOr<glm::dvec3> position = PositionNamed(text);
      RETURN_IF_ERROR(Within(key, position.status()));
      values[key] = PointNode(*position);
    } else {
      // An editor has no lists of names, so "idle, patrol" is one.
      ASSIGN_OR_RETURN(values[key], ParseYaml("[" + text + "]", key));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<DocumentNode> MarkupFields::StopsOf(const MarkupNode& path,
                                                   const MessageType& stop_type) const {
  std::vector<const MarkupNode*> stops;
  stops.reserve(path.children.size());
  for (const size_t child : path.children) stops.push_back(&nodes_[child]);
  std::ranges::stable_sort(stops, {}, NaturalOrderOf);
  DocumentNode list{.kind = DocumentNode::Kind::kList};
  for (const MarkupNode* stop : stops) {
    MarkupNode own = *stop;
    if (!own.kind.empty()) own.fields.clear();  // Its extras are for its own kind of markup.
    ASSIGN_OR_RETURN(DocumentNode fields, Of(own, stop_type));
    AddChild(list, "", std::move(fields));
  }
  return list;
}

absl::StatusOr<DocumentNode> MarkupFields::Of(const MarkupNode& node,
                                              const MessageType& type) const {
  Values values = PlacementOf(node, type);
  if (type.FindFieldByName("to") != nullptr && node.children.size() == 1)
    values["to"] = PointNode(nodes_[node.children.front()].position);
  if (const MessageField* points = type.FindFieldByName("points"); points != nullptr) {
    ASSIGN_OR_RETURN(values["points"], StopsOf(node, *points->message_type()));
  }
  RETURN_IF_ERROR(AddExtras(node, type, values));

  DocumentNode map{.kind = DocumentNode::Kind::kMap};
  for (auto& [key, value] : values) AddChild(map, key, std::move(value));
  return map;
}

}  // namespace enfilade
