// What a glTF file's extensions say about its nodes, and which extensions can be passed over.
#pragma once

#include <absl/status/status.h>
#include <nlohmann/json_fwd.hpp>

#include "core/level/import/formats/gltf_document.h"

namespace enfilade {

// Refuses a file that requires an extension which is neither read nor known to be only for looks.
absl::Status CheckRequiredExtensions(const nlohmann::json& file);

// Fills in the document's hidden nodes and physics shapes. Like all use of the JSON library, it
// throws on a value of the wrong type.
absl::Status ReadNodeExtensions(const nlohmann::json& file, GltfDocument& document);

}  // namespace enfilade
