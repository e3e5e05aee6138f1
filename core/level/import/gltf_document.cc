// tinygltf fails on a missing texture and on meshopt's empty buffer, and follows some indices
// without checking them. So it is given only the geometry, and the buffers are loaded here.

#include "core/level/import/gltf_document.h"

#include <charconv>
#include <cstring>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <nlohmann/json.hpp>

#include "core/level/import/mesh_sink.h"

namespace enfilade {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestJson = 64;

struct GltfChunks {
  std::string_view json;
  std::string_view binary;
};

uint32_t WordAt(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  return word;
}

// A GLB file is a 12-byte header and then chunks, each with its length and its type in front.
absl::StatusOr<GltfChunks> SplitChunks(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return GltfChunks{.json = bytes};
  if (bytes.size() < 12 || WordAt(bytes, 8) > bytes.size()) return BadInput("it is cut short");
  if (WordAt(bytes, 4) != 2) return BadInput("it is glTF %d; export glTF 2", WordAt(bytes, 4));
  GltfChunks chunks;
  for (std::string_view rest = bytes.substr(12, WordAt(bytes, 8) - 12); rest.size() >= 8;) {
    const std::string_view chunk = rest.substr(8, WordAt(rest, 0));
    if (chunk.size() != WordAt(rest, 0)) return BadInput("it is cut short");
    if (rest.substr(4).starts_with("JSON")) chunks.json = chunk;
    if (rest.substr(4).starts_with("BIN")) chunks.binary = chunk;
    rest.remove_prefix(8 + chunk.size());
  }
  return chunks;
}

std::string DecodeUri(std::string_view uri) {
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    const std::string_view digits = uri.substr(i + 1, 2);
    uint8_t code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
    const bool escaped = uri[i] == '%' && end - digits.data() == 2;
    path += escaped ? static_cast<char>(code) : uri[i];
    if (escaped) i += 2;
  }
  return path;
}

absl::StatusOr<std::string> LoadBuffer(const Files& files, const std::string& path,
                                       const Json& buffer, std::string_view unnamed) {
  // Meshopt's fallback need not exist, as the views that use it are decoded from another buffer.
  const Json::json_pointer fallback(std::string("/extensions/") + kMeshoptExtension + "/fallback");
  if (buffer.value(fallback, false)) return std::string();
  const std::string uri = buffer.value("uri", "");
  if (uri.empty()) return std::string(unnamed);
  if (!uri.starts_with("data:")) {
    return files.Read(PathBeside(path, DecodeUri(uri)), kLargestLevelFileBytes);
  }
  std::string bytes;
  if (!absl::Base64Unescape(uri.substr(uri.find(',') + 1), &bytes)) {
    return BadInput("an embedded buffer is not base64");
  }
  return bytes;
}

// Extensions for looks can be passed over, but one that packs geometry cannot.
absl::Status CheckRequiredExtensions(const Json& json) {
  for (const Json& entry : json.value("extensionsRequired", Json::array())) {
    const auto name = entry.get<std::string>();
    const bool packs_geometry =
        name.find("compression") != std::string::npos && name.find("texture") == std::string::npos;
    if (packs_geometry && name != kDracoExtension && name != kMeshoptExtension) {
      return BadInput("it needs the extension %s, which cannot be read; export without it", name);
    }
  }
  return absl::OkStatus();
}

Json OnlyKeys(Json object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) kept[key] = std::move(object[key]);
  }
  return kept;
}

// tinygltf writes to the buffer view of each accessor that a primitive names, whether or not there
// is one. Under `extras` they are out of its way.
Json GeometryOf(Json json) {
  Json kept = OnlyKeys(std::move(json),
                       {"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"});
  if (!kept.contains("meshes")) return kept;
  for (Json& mesh : kept["meshes"]) {
    for (Json& primitive : mesh.at("primitives")) {
      const Json accessors = {{"positions", primitive.at("attributes").value("POSITION", -1)},
                              {"indices", primitive.value("indices", -1)}};
      primitive = OnlyKeys(std::move(primitive), {"mode", "extensions"});
      primitive["attributes"] = Json::object();
      primitive["extras"] = accessors;
    }
  }
  return kept;
}

// The JSON library throws on a syntax error or a value of the wrong type.
absl::StatusOr<GltfDocument> LoadChunks(const Files& files, const std::string& path,
                                        const GltfChunks& chunks) {
  bool too_deep = false;
  Json json = Json::parse(chunks.json, [&](int depth, Json::parse_event_t, Json&) {
    too_deep |= depth > kDeepestJson;
    return !too_deep;
  });
  if (too_deep) return BadInput("its JSON is nested more than %d deep", kDeepestJson);
  const auto version = json.value(Json::json_pointer("/asset/version"), std::string("none"));
  if (!version.starts_with("2")) return BadInput("its glTF version is %s; export glTF 2", version);
  RETURN_IF_ERROR(CheckRequiredExtensions(json));

  GltfDocument document;
  for (const Json& buffer : json.value("buffers", Json::array())) {
    const std::string_view unnamed = document.buffers.empty() ? chunks.binary : "";
    ASSIGN_OR_RETURN(document.buffers.emplace_back(), LoadBuffer(files, path, buffer, unnamed));
  }

  const std::string geometry = GeometryOf(std::move(json)).dump();
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &error, &warning, geometry.data(),
                                                geometry.size(), "")) {
    return BadInput("it is not valid glTF: %s", absl::StripAsciiWhitespace(error));
  }
  return document;
}

}  // namespace

absl::StatusOr<GltfDocument> LoadGltf(const Files& files, const std::string& path,
                                      std::string_view bytes) {
  ASSIGN_OR_RETURN(const GltfChunks chunks, SplitChunks(bytes));
  try {
    return LoadChunks(files, path, chunks);
  } catch (const Json::exception& error) {
    // The message begins with the exception's name in brackets.
    const std::string message = error.what();
    return BadInput("it is not valid glTF: %.200s", message.substr(message.find(' ') + 1));
  }
}

}  // namespace enfilade
