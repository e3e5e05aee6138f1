#include "core/level/import/formats/gltf_markup.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include "core/base/trig.h"
#include "core/level/import/upright_fit.h"

namespace enfilade {
namespace {

// The value of the markup key, as a scenario would spell it; or nothing.
std::optional<std::string> KindInExtras(const GltfDocument& document, int node) {
  for (const auto& [key, value] : document.node_extras.at(node)) {
    if (!absl::EqualsIgnoreCase(key, kMarkupKey)) continue;
    const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(value));
    return word.empty() ? "\"\"" : absl::StrReplaceAll(word, {{" ", "_"}, {"-", "_"}});
  }
  return std::nullopt;
}

// Rounds, so that an exporter's own rounding does not show. Adding 0 turns -0 into 0.
template <typename Number>
Number ToThousandths(Number number) {
  return glm::round(number * 1000.0) / 1000.0 + 0.0;
}

// The direction on the plan that a node faces. If its front points up or down, its side is used.
glm::dvec2 AheadOf(const glm::dmat4& transform, const MeshSink& sink) {
  constexpr double kLeastLevelShare = 0.01;
  const bool z_up = sink.options().up == UpAxis::kZ;
  const glm::dvec3 front = sink.InMeters(z_up ? -transform[1] : transform[2]);
  const glm::dvec3 side = sink.InMeters(transform[0]);
  if (const glm::dvec2 ahead(front.x, front.z);
      glm::length(ahead) > kLeastLevelShare * glm::length(front)) {
    return glm::normalize(ahead);
  }
  const glm::dvec2 ahead(-side.z, side.x);
  const double length = glm::length(ahead);
  return length > 0 && std::isfinite(length) ? ahead / length : glm::dvec2(0, 1);
}

double DegreesOf(glm::dvec2 ahead) {
  const double hundredths = std::round(100.0 * FacingOf(Vec2(ahead)));
  return hundredths == 36'000 ? 0 : hundredths / 100;
}

// Other kinds of markup stand at a point, and their children are ends, stops or decoration.
bool IsVolume(const std::string& kind) {
  return kind == "blocker" || kind == "prop" || kind == "door" || kind == "foliage" ||
         kind == "trigger" || kind == "zone";
}

// Measures the nodes of one file, once it knows their kinds and their children.
class NodeMeasurer {
 public:
  // `first` is the place that the file's first node has in the lists of children.
  NodeMeasurer(const std::vector<NodeVertices>& vertices, const MeshSink& sink, size_t first,
               std::vector<MarkupNode>& nodes)
      : vertices_(vertices), sink_(sink), first_(first), nodes_(nodes) {}

  void Measure(size_t place, const glm::dmat4& transform) {
    MarkupNode& node = nodes_[place];
    const glm::dvec2 ahead = AheadOf(transform, sink_);
    node.position = ToThousandths(sink_.InMeters(transform[3]));
    node.facing_degrees = DegreesOf(ahead);
    const glm::dvec3 scale(glm::length(glm::dvec3(transform[0])),
                           glm::length(glm::dvec3(transform[1])),
                           glm::length(glm::dvec3(transform[2])));
    node.is_scaled = ToThousandths(scale) != glm::dvec3(1);

    std::vector<glm::dvec3> points = PointsOf(place);
    node.has_mesh = !points.empty();
    if (!node.has_mesh) {
      points = CornersOf({.kind = PhysicsShape::Kind::kBox, .size = glm::dvec3(2)});
      for (glm::dvec3& point : points) point = sink_.InMeters(transform * glm::dvec4(point, 1));
    }
    const UprightFit box =
        IsVolume(node.kind) ? FitTightly(points, ahead) : FitAlong(points, ahead);
    node.base = ToThousandths(box.base);
    node.size = ToThousandths(box.size);
    node.box_facing_degrees = DegreesOf(box.ahead);
  }

 private:
  // A volume has all that is under it, but for what is markup in its own right.
  std::vector<glm::dvec3> PointsOf(size_t place) const {
    const std::string& kind = nodes_[place].kind;
    // The area in which a door senses people is not the door.
    const bool is_solid = kind == "blocker" || kind == "prop" || kind == "door";
    std::vector<glm::dvec3> points;
    for (std::vector<size_t> pending = {place}; !pending.empty();) {
      const size_t next = pending.back();
      pending.pop_back();
      const NodeVertices& own = vertices_[next];
      for (size_t i = own.begin; i < (is_solid ? own.triggers_begin : own.end); ++i)
        points.push_back(glm::dvec3(sink_.vertices()[i]) + sink_.imported().mesh.origin);
      if (!IsVolume(kind)) break;
      for (const size_t child : nodes_[next].children) {
        if (nodes_[child - first_].kind.empty()) pending.push_back(child - first_);
      }
    }
    return points;
  }

  const std::vector<NodeVertices>& vertices_;
  const MeshSink& sink_;
  size_t first_;
  std::vector<MarkupNode>& nodes_;
};

// An empty with a side or a kind among its extras was surely meant as markup.
void WarnOfUnmarkedNode(const GltfDocument& document, const std::vector<PlacedNode>& nodes,
                        MeshSink& sink) {
  for (const PlacedNode& node : nodes) {
    const auto& extras = document.node_extras.at(node.index);
    const bool looks_marked = extras.contains("faction") || extras.contains("archetype") ||
                              extras.contains("radius") || extras.contains("kind");
    if (!looks_marked || document.model.nodes[node.index].mesh >= 0 ||
        KindInExtras(document, node.index))
      continue;
    sink.Warn(absl::StrFormat(
        "%s is passed over; to make it markup, give it the property '%s' with a value such as "
        "spawn, zone or link",
        NameOfNode(document.model, node.index), kMarkupKey));
    return;
  }
}

}  // namespace

Treatment TreatmentInExtras(const GltfDocument& document, int node) {
  const std::optional<std::string> kind = KindInExtras(document, node);
  return kind ? TreatmentNamed(*kind).value_or(Treatment::kIgnore) : Treatment::kSolid;
}

absl::Status ReadGltfMarkup(const GltfDocument& document, const std::string& path,
                            const std::vector<PlacedNode>& nodes,
                            const std::vector<NodeVertices>& vertices, MeshSink& sink) {
  WarnOfUnmarkedNode(document, nodes, sink);
  const auto markup_kind = [&](const PlacedNode& node) {
    const std::string kind = KindInExtras(document, node.index).value_or("");
    return TreatmentNamed(kind) ? "" : kind;
  };
  if (std::ranges::all_of(nodes, [&](const auto& node) { return markup_kind(node).empty(); }))
    return absl::OkStatus();

  const size_t first = sink.imported().nodes.size();
  std::vector<MarkupNode> found;
  for (const PlacedNode& placed : nodes) {
    MarkupNode node{.file = path,
                    .name = document.model.nodes[placed.index].name,
                    .kind = markup_kind(placed),
                    .fields = document.node_extras.at(placed.index)};
    std::erase_if(node.fields, [](const auto& field) {
      return absl::EqualsIgnoreCase(field.first, kMarkupKey) || field.first.starts_with('_');
    });
    const auto is_finite = [&](int column) { return glm::length(placed.transform[column]) < 1e24; };
    if (!std::ranges::all_of(std::array{0, 1, 2, 3}, is_finite)) {
      return BadInput("%s: its place is NaN, infinite or too large",
                      NameOfNode(document.model, placed.index));
    }
    if (placed.parent) found[*placed.parent].children.push_back(first + found.size());
    found.push_back(std::move(node));
  }
  NodeMeasurer measurer(vertices, sink, first, found);
  for (size_t place = 0; place < nodes.size(); ++place)
    measurer.Measure(place, nodes[place].transform);
  for (MarkupNode& node : found) sink.AddNode(std::move(node));
  return absl::OkStatus();
}

}  // namespace enfilade
