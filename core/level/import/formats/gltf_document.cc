// tinygltf fails on a missing texture and on meshopt's empty buffer, and follows some indices
// without checking them. So it is given only the geometry, and the buffers are loaded here.

#include "core/level/import/formats/gltf_document.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/level/import/formats/gltf_extensions.h"
#include "core/level/import/mesh_sink.h"

namespace enfilade {
namespace {

using Json = nlohmann::json;

constexpr int kDeepestJson = 64;

struct GltfChunks {
  std::string json;
  GltfBuffer binary;
};

uint32_t WordAt(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof(word));
  return word;
}

// Undecodable text is allowed in a file's credits, which are treated like comments.
absl::Status CheckJsonDecoded(std::string_view json) {
  size_t at = json.find(kUndecodable);
  while (at != std::string_view::npos) {
    std::string_view before = json.substr(0, json.rfind('"', at));
    before = before.substr(0, before.find_last_not_of(" \t\n:") + 1);
    if (!before.ends_with("\"copyright\"") && !before.ends_with("\"generator\"")) break;
    at = json.find(kUndecodable, json.find('"', at));
  }
  if (json.substr(0, 2).find('\0') != std::string_view::npos) at = 0;  // UTF-16 with no mark.
  if (at == std::string_view::npos) return absl::OkStatus();
  return Within(absl::StrFormat("line %d", 1 + std::ranges::count(json.substr(0, at), '\n')),
                CheckDecoded(kUndecodable));
}

// A GLB file is a 12-byte header, its JSON and then its binary chunk. Each of those has its length
// and its type in front.
absl::StatusOr<GltfChunks> ReadChunks(const Files& files, const std::string& path) {
  constexpr size_t kHeadBytes = 20;
  ASSIGN_OR_RETURN(const std::string head, files.ReadPart(path, 0, kHeadBytes));
  if (!head.starts_with("glTF")) {
    ASSIGN_OR_RETURN(std::string text, files.Read(path, kLargestLevelFileBytes));
    text = DecodeInput(std::move(text));
    RETURN_IF_ERROR(CheckJsonDecoded(text));
    return GltfChunks{.json = std::move(text)};
  }
  if (head.size() < kHeadBytes) return BadInput("it is cut short");
  if (WordAt(head, 4) != 2) return BadInput("it is glTF %d; export glTF 2", WordAt(head, 4));
  GltfChunks chunks;
  ASSIGN_OR_RETURN(chunks.json, files.ReadPart(path, kHeadBytes, WordAt(head, 12)));
  if (chunks.json.size() < WordAt(head, 12)) return BadInput("it is cut short");
  const size_t json_end = kHeadBytes + chunks.json.size();
  ASSIGN_OR_RETURN(const std::string next, files.ReadPart(path, json_end, 8));
  if (next.size() == 8 && next.substr(4).starts_with("BIN"))
    chunks.binary = {.offset = json_end + next.size(), .length = WordAt(next, 0)};
  return chunks;
}

// The JSON library can tell the depth too, but then takes time by the square of a list's length.
bool IsNestedTooDeep(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size() && depth <= kDeepestJson; ++i) {
    if (json[i] == '\\') {
      ++i;
    } else if (json[i] == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      if (json[i] == '[' || json[i] == '{') ++depth;
      if (json[i] == ']' || json[i] == '}') depth = std::max(0, depth - 1);
    }
  }
  return depth > kDeepestJson;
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

GltfBuffer DescribeBuffer(Json& buffer, const GltfBuffer& unnamed) {
  // Meshopt's fallback need not exist, as the views that use it are decoded from another buffer.
  const Json::json_pointer fallback(std::string("/extensions/") + kMeshoptExtension + "/fallback");
  if (buffer.value(fallback, false)) return {};
  if (!buffer.contains("uri")) return unnamed;
  return {.uri = std::move(buffer["uri"].get_ref<std::string&>())};
}

absl::StatusOr<std::string> LoadBuffer(const Files& files, const std::string& path,
                                       const GltfBuffer& buffer) {
  const std::string& uri = buffer.uri;
  if (uri.empty()) {
    ASSIGN_OR_RETURN(std::string bytes, files.ReadPart(path, buffer.offset, buffer.length));
    if (bytes.size() < buffer.length) return BadInput("it is cut short");
    return bytes;
  }
  if (!uri.starts_with("data:")) {
    const std::string relative = absl::StrReplaceAll(DecodeUri(uri), {{"\\", "/"}});
    return files.Read(PathBeside(path, relative), kLargestLevelFileBytes);
  }
  std::string bytes;
  if (!absl::Base64Unescape(absl::string_view(uri).substr(uri.find(',') + 1), &bytes)) {
    return BadInput("an embedded buffer is not base64");
  }
  return bytes;
}

// Takes the extras off the node, so that tinygltf need not copy them.
std::map<std::string, std::string> TakeExtras(Json& node) {
  std::map<std::string, std::string> extras;
  if (!node.contains("extras")) return extras;
  if (node["extras"].is_object()) {
    for (const auto& [key, value] : node["extras"].items())
      extras[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  node.erase("extras");
  return extras;
}

// A list at the top of the file, which may be left out.
Json::array_t& ListIn(Json& json, const char* key) {
  if (!json.contains(key)) json[key] = Json::array();
  return json[key].get_ref<Json::array_t&>();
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
      primitive = OnlyKeys(std::move(primitive), {"mode", "material", "extensions"});
      primitive["attributes"] = Json::object();
      primitive["extras"] = accessors;
    }
  }
  return kept;
}

// The JSON library throws on a syntax error or a value of the wrong type.
absl::StatusOr<GltfDocument> ParseChunks(GltfChunks chunks) {
  if (IsNestedTooDeep(chunks.json))
    return BadInput("its JSON is nested more than %d deep", kDeepestJson);
  Json json = Json::parse(std::exchange(chunks.json, {}));
  const auto version = json.value(Json::json_pointer("/asset/version"), std::string("none"));
  if (!version.starts_with("2")) return BadInput("its glTF version is %s; export glTF 2", version);
  RETURN_IF_ERROR(CheckRequiredExtensions(json));

  GltfDocument document;
  for (Json& buffer : ListIn(json, "buffers"))
    document.buffers.push_back(DescribeBuffer(buffer, std::exchange(chunks.binary, {})));
  for (const Json& material : ListIn(json, "materials"))
    document.materials.push_back(
        {material.value("name", ""), material.value("doubleSided", false)});
  for (Json& node : ListIn(json, "nodes")) document.node_extras.push_back(TakeExtras(node));
  RETURN_IF_ERROR(ReadNodeExtensions(json, document));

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

std::string NameOfNode(const std::string& name, size_t index) {
  return name.empty() ? absl::StrFormat("node %d", index) : absl::StrFormat("node '%s'", name);
}

absl::StatusOr<GltfDocument> LoadGltf(const Files& files, const std::string& path) {
  ASSIGN_OR_RETURN(GltfChunks chunks, ReadChunks(files, path));
  try {
    return ParseChunks(std::move(chunks));
  } catch (const Json::exception& error) {
    // The message begins with the exception's name in brackets.
    const std::string message = error.what();
    return BadInput("it is not valid glTF: %.200s", message.substr(message.find(' ') + 1));
  }
}

absl::Status LoadGltfBuffers(const Files& files, const std::string& path, GltfDocument& document) {
  size_t total = 0;
  for (GltfBuffer& buffer : document.buffers) {
    ASSIGN_OR_RETURN(buffer.bytes, LoadBuffer(files, path, buffer));
    buffer.uri = std::string();
    total += buffer.bytes.size();
    if (total > kLargestLevelFileBytes)
      return BadInput("its buffers have more than %d bytes, which is the limit",
                      kLargestLevelFileBytes);
  }
  return absl::OkStatus();
}

}  // namespace enfilade
