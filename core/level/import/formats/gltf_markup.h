// Finds what a designer marked among a glTF file's nodes.
#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "core/level/import/formats/gltf_nodes.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// Where a node's own geometry lies among the sink's vertices. Its physics triggers come last.
struct NodeVertices {
  size_t begin = 0;
  size_t triggers_begin = 0;
  size_t end = 0;
};

// How a node's extras say to treat its geometry. A markup node's mesh is only for the editor.
Treatment TreatmentInExtras(const GltfDocument& document, int node);

// If any node is markup, every node is given to the sink, since markup may point at any of them.
absl::Status ReadGltfMarkup(const GltfDocument& document, const std::string& path,
                            const std::vector<PlacedNode>& nodes,
                            const std::vector<NodeVertices>& vertices, MeshSink& sink);

}  // namespace enfilade
