// Says what a marked node would be in YAML, from its place, its size, its children and its extras.
#pragma once

#include <map>
#include <span>
#include <string>

#include <absl/status/statusor.h>

#include "core/defs/read/document.h"
#include "core/defs/read/markup_node.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

// For errors: "town.glb: node 'gate'".
std::string OriginOfNode(const MarkupNode& node);

class MarkupFields {
 public:
  explicit MarkupFields(std::span<const MarkupNode> nodes);

  // A map of the fields of `type`. A point among the extras may be the name of another node.
  absl::StatusOr<DocumentNode> Of(const MarkupNode& node, const MessageType& type) const;

 private:
  using Values = std::map<std::string, DocumentNode>;

  absl::StatusOr<glm::dvec3> PositionNamed(const std::string& name) const;
  absl::Status AddExtras(const MarkupNode& node, const MessageType& type, Values& values) const;
  absl::StatusOr<DocumentNode> StopsOf(const MarkupNode& path, const MessageType& stop_type) const;

  std::span<const MarkupNode> nodes_;
  std::multimap<std::string, const MarkupNode*> by_name_;
};

}  // namespace enfilade
