// Finds what a designer marked among a glTF file's nodes.
#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "core/level/import/gltf_nodes.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {

// What a node's extras make of its geometry. That of markup only shows it in the editor.
Treatment TreatmentInExtras(const GltfDocument& document, int node);

// If any node is markup, it gives the sink all of them, since markup may point at any.
absl::Status ReadGltfMarkup(const GltfDocument& document, const std::string& path,
                            const std::vector<PlacedNode>& nodes,
                            const std::vector<Box>& mesh_bounds, MeshSink& sink);

}  // namespace enfilade
