#include "core/level/import/gltf_markup.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include "core/base/trig.h"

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

// So that an exporter's rounding does not show. Adding 0 turns -0 into 0.
template <typename Number>
Number ToThousandths(Number number) {
  return glm::round(number * 1000.0) / 1000.0 + 0.0;
}

void MeasureNode(const glm::dmat4& transform, const Box& mesh_bounds, const MeshSink& sink,
                 MarkupNode& node) {
  const bool z_up = sink.options().up == UpAxis::kZ;
  node.position = ToThousandths(sink.InMeters(transform[3]));
  const glm::dvec3 front =
      sink.InMeters(z_up ? -transform[1] : transform[2]) / sink.options().scale;
  const Vec2 ahead = Normalized(Flat(front), Vec2(0, 1));
  node.facing_degrees =
      std::round(100.0 * FacingOf(IsFinite(Lift(ahead)) ? ahead : Vec2(0, 1))) / 100;

  node.has_mesh = !mesh_bounds.empty();
  const glm::dvec3 scale(glm::length(glm::dvec3(transform[0])),
                         glm::length(glm::dvec3(transform[1])),
                         glm::length(glm::dvec3(transform[2])));
  node.is_scaled = ToThousandths(scale) != glm::dvec3(1);
  const Box box = node.has_mesh ? mesh_bounds : Box{Vec3(-1), Vec3(1)};
  const glm::dvec3 size = glm::abs(sink.InMeters(glm::dvec3(box.size()) * scale));
  const glm::dvec3 center = sink.InMeters(transform * glm::dvec4(box.center(), 1));
  node.size = ToThousandths(size);
  node.base = ToThousandths(center - glm::dvec3(0, size.y / 2, 0));
}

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
                            const std::vector<Box>& mesh_bounds, MeshSink& sink) {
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
    MeasureNode(placed.transform, mesh_bounds[found.size()], sink, node);
    if (!(glm::length(node.position) + glm::length(node.base) < 1e30)) {
      return BadInput("%s: its place is NaN, infinite or too large",
                      NameOfNode(document.model, placed.index));
    }
    if (placed.parent) found[*placed.parent].children.push_back(first + found.size());
    found.push_back(std::move(node));
  }
  for (MarkupNode& node : found) sink.AddNode(std::move(node));
  return absl::OkStatus();
}

}  // namespace enfilade
