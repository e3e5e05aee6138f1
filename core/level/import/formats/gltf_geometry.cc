#include "core/level/import/formats/gltf_geometry.h"

#include <cstring>
#include <limits>
#include <numeric>

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include "core/level/import/mesh_sink.h"

namespace enfilade {
namespace {

constexpr size_t kMostGltfElements = 3 * kMaxTriangles;

template <typename Stored>
double NumberAt(const char* bytes, bool normalized) {
  Stored stored;
  std::memcpy(&stored, bytes, sizeof(stored));
  if (!normalized || std::is_floating_point_v<Stored>) return stored;
  return std::max(-1.0, stored / static_cast<double>(std::numeric_limits<Stored>::max()));
}

using NumberReader = double (*)(const char* bytes, bool normalized);

NumberReader ReaderFor(int component_type) {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return NumberAt<int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return NumberAt<uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return NumberAt<int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return NumberAt<uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return NumberAt<uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return NumberAt<float>;
    default:
      return nullptr;
  }
}

bool IsIndexBelow(double index, size_t count) {
  return index >= 0 && index < static_cast<double>(count);
}

std::string GltfText(const tinygltf::Value& object, const char* key) {
  return object.IsObject() ? object.Get(key).Get<std::string>() : "";
}

// Meshopt's decoders abort on sizes that they do not support, so each is asked only what it can do.
bool DecodeMeshopt(const std::string& mode, std::string_view packed, size_t count, size_t stride,
                   char* out) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(packed.data());
  if (mode == "ATTRIBUTES") {
    return stride % 4 == 0 &&
           meshopt_decodeVertexBuffer(out, count, stride, bytes, packed.size()) == 0;
  }
  if (stride != 2 && stride != 4) return false;
  if (mode == "TRIANGLES") {
    return count % 3 == 0 &&
           meshopt_decodeIndexBuffer(out, count, stride, bytes, packed.size()) == 0;
  }
  return mode == "INDICES" &&
         meshopt_decodeIndexSequence(out, count, stride, bytes, packed.size()) == 0;
}

bool UndoMeshoptFilter(const std::string& filter, size_t count, size_t stride, char* data) {
  if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data, count, stride);
  } else if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

bool HasFaces(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
         primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
         GltfNumber(primitive.extras, "positions") >= 0;
}

std::vector<std::array<uint32_t, 3>> TrianglesOf(const std::vector<double>& indices, int mode) {
  std::vector<std::array<uint32_t, 3>> triangles;
  const auto add = [&](size_t a, size_t b, size_t c) {
    triangles.push_back({static_cast<uint32_t>(indices[a]), static_cast<uint32_t>(indices[b]),
                         static_cast<uint32_t>(indices[c])});
  };
  for (size_t i = 0; i + 2 < indices.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      add(0, i + 1, i + 2);
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
      add(i + 1, i, i + 2);
    } else {
      add(i, i + 1, i + 2);
    }
  }
  return triangles;
}

}  // namespace

absl::StatusOr<std::string_view> GltfDecoder::Bytes(int64_t buffer, size_t offset,
                                                    size_t length) const {
  ASSIGN_OR_RETURN(const GltfBuffer* found, GltfItem(document_.buffers, buffer, "buffer"));
  const std::string* bytes = &found->bytes;
  if (offset > bytes->size() || length > bytes->size() - offset) {
    return BadInput("buffer %d has only %d bytes, and a view reaches past them", buffer,
                    bytes->size());
  }
  return std::string_view(*bytes).substr(offset, length);
}

absl::StatusOr<std::string> GltfDecoder::Unpack(const tinygltf::Value& meshopt) const {
  ASSIGN_OR_RETURN(const std::string_view packed,
                   Bytes(GltfNumber(meshopt, "buffer"), GltfNumber(meshopt, "byteOffset", 0),
                         GltfNumber(meshopt, "byteLength")));
  const size_t count = GltfNumber(meshopt, "count");
  const size_t stride = GltfNumber(meshopt, "byteStride");
  // The format cannot shrink anything by more than this.
  constexpr size_t kBestRatio = 256;
  if (count <= kMostGltfElements && stride > 0 && stride <= 256 &&
      count * stride <= packed.size() * kBestRatio) {
    std::string bytes(count * stride, '\0');
    if (DecodeMeshopt(GltfText(meshopt, "mode"), packed, count, stride, bytes.data()) &&
        UndoMeshoptFilter(GltfText(meshopt, "filter"), count, stride, bytes.data())) {
      return bytes;
    }
  }
  return BadInput("its meshopt data is damaged");
}

absl::StatusOr<std::string_view> GltfDecoder::ViewBytes(int64_t view_index) {
  ASSIGN_OR_RETURN(const tinygltf::BufferView* view,
                   GltfItem(document_.model.bufferViews, view_index, "buffer view"));
  const auto meshopt = view->extensions.find(kMeshoptExtension);
  if (meshopt == view->extensions.end()) {
    return Bytes(view->buffer, view->byteOffset, view->byteLength);
  }
  if (!unpacked_views_.contains(view_index)) {
    ASSIGN_OR_RETURN(unpacked_views_[view_index], Unpack(meshopt->second));
  }
  return unpacked_views_[view_index];
}

absl::StatusOr<std::vector<double>> GltfDecoder::Read(const Layout& layout) {
  const NumberReader reader = ReaderFor(layout.component_type);
  if (reader == nullptr) return BadInput("%d is not a component type", layout.component_type);
  ASSIGN_OR_RETURN(const std::string_view bytes, ViewBytes(layout.view));
  const size_t number_size = tinygltf::GetComponentSizeInBytes(layout.component_type);
  const size_t element_size = number_size * layout.width;
  const size_t stride = std::max(element_size, document_.model.bufferViews[layout.view].byteStride);
  const size_t needed = layout.count == 0 ? 0 : (layout.count - 1) * stride + element_size;
  if (layout.offset > bytes.size() || needed > bytes.size() - layout.offset) {
    return BadInput("an accessor reaches past the end of buffer view %d", layout.view);
  }
  std::vector<double> numbers;
  numbers.reserve(layout.count * layout.width);
  for (size_t i = 0; i < layout.count; ++i) {
    const char* element = bytes.data() + layout.offset + i * stride;
    for (size_t j = 0; j < layout.width; ++j) {
      numbers.push_back(reader(element + j * number_size, layout.normalized));
    }
  }
  return numbers;
}

absl::Status GltfDecoder::ApplySparse(const tinygltf::Accessor& accessor, size_t width,
                                      std::vector<double>& numbers) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<size_t>(sparse.count);
  if (count > accessor.count) return BadInput("a sparse accessor replaces more than it has");
  ASSIGN_OR_RETURN(const std::vector<double> places,
                   Read({sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                         sparse.indices.componentType, 1, count}));
  ASSIGN_OR_RETURN(const std::vector<double> values,
                   Read({sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset),
                         accessor.componentType, width, count, accessor.normalized}));
  for (size_t i = 0; i < count; ++i) {
    if (!IsIndexBelow(places[i], accessor.count)) {
      return BadInput("a sparse accessor has no element %.0f", places[i]);
    }
    std::copy_n(&values[i * width], width, &numbers[static_cast<size_t>(places[i]) * width]);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<double>> GltfDecoder::Numbers(int64_t accessor_index, int width) {
  ASSIGN_OR_RETURN(const tinygltf::Accessor* accessor,
                   GltfItem(document_.model.accessors, accessor_index, "accessor"));
  if (tinygltf::GetNumComponentsInType(accessor->type) != width) {
    return BadInput("accessor %d should have %d numbers to an element", accessor_index, width);
  }
  if (accessor->count > kMostGltfElements) {
    return BadInput("accessor %d has %d elements, too many for the limit of %d triangles",
                    accessor_index, accessor->count, kMaxTriangles);
  }
  std::vector<double> numbers;
  if (accessor->bufferView < 0) {
    numbers.resize(accessor->count * width);
  } else {
    ASSIGN_OR_RETURN(numbers,
                     Read({accessor->bufferView, accessor->byteOffset, accessor->componentType,
                           static_cast<size_t>(width), accessor->count, accessor->normalized}));
  }
  if (accessor->sparse.isSparse) RETURN_IF_ERROR(ApplySparse(*accessor, width, numbers));
  return numbers;
}

absl::StatusOr<GltfShape> GltfDecoder::DracoShape(const tinygltf::Value& draco, int64_t positions) {
  ASSIGN_OR_RETURN(const tinygltf::Accessor* accessor,
                   GltfItem(document_.model.accessors, positions, "accessor"));
  ASSIGN_OR_RETURN(const std::string_view bytes, ViewBytes(GltfNumber(draco, "bufferView")));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return BadInput("its Draco data is damaged: %s", decoded.status().error_msg());
  const draco::Mesh& mesh = *decoded.value();
  const draco::PointAttribute* points =
      mesh.GetAttributeByUniqueId(GltfNumber(draco.Get("attributes"), "POSITION"));
  if (points == nullptr) return BadInput("its Draco data has no positions");

  GltfShape shape;
  shape.vertices.resize(mesh.num_points());
  // Draco's own flag says the same as the accessor's, when it is set at all.
  draco::GeometryAttribute values = *points;
  values.set_normalized(accessor->normalized);
  for (draco::PointIndex i(0); i < mesh.num_points(); ++i) {
    values.ConvertValue<double, 3>(points->mapped_index(i), &shape.vertices[i.value()].x);
  }
  for (draco::FaceIndex i(0); i < mesh.num_faces(); ++i) {
    const auto& [a, b, c] = mesh.face(i);
    if (std::max({a, b, c}) >= mesh.num_points()) return BadInput("its Draco data is damaged");
    shape.triangles.push_back({a.value(), b.value(), c.value()});
  }
  return shape;
}

absl::StatusOr<GltfShape> GltfDecoder::Shape(const tinygltf::Primitive& primitive) {
  if (!HasFaces(primitive)) return GltfShape();
  const int64_t positions = GltfNumber(primitive.extras, "positions");
  if (primitive.extensions.contains(kDracoExtension)) {
    positions_accessor_ = -1;
    ASSIGN_OR_RETURN(GltfShape whole,
                     DracoShape(primitive.extensions.at(kDracoExtension), positions));
    positions_ = std::move(whole.vertices);
    return UsedPart(std::move(whole.triangles));
  }

  if (positions != positions_accessor_) {
    ASSIGN_OR_RETURN(const std::vector<double> numbers, Numbers(positions, 3));
    positions_.clear();
    for (size_t i = 0; i < numbers.size(); i += 3)
      positions_.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    positions_accessor_ = positions;
  }
  std::vector<double> indices;
  if (const int64_t accessor = GltfNumber(primitive.extras, "indices"); accessor >= 0) {
    ASSIGN_OR_RETURN(indices, Numbers(accessor, 1));
  } else {
    indices.resize(positions_.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  for (const double index : indices) {
    if (!IsIndexBelow(index, positions_.size())) {
      return BadInput("a triangle uses vertex %.0f of %d", index, positions_.size());
    }
  }
  return UsedPart(TrianglesOf(indices, primitive.mode));
}

GltfShape GltfDecoder::UsedPart(std::vector<std::array<uint32_t, 3>> triangles) {
  constexpr uint32_t kUnused = UINT32_MAX;
  if (new_indices_.size() < positions_.size()) new_indices_.resize(positions_.size(), kUnused);
  GltfShape shape{.triangles = std::move(triangles)};
  std::vector<uint32_t> used;
  for (std::array<uint32_t, 3>& corners : shape.triangles) {
    for (uint32_t& corner : corners) {
      if (new_indices_[corner] == kUnused) {
        new_indices_[corner] = used.size();
        used.push_back(corner);
        shape.vertices.push_back(positions_[corner]);
      }
      corner = new_indices_[corner];
    }
  }
  for (const uint32_t index : used) new_indices_[index] = kUnused;
  return shape;
}

absl::StatusOr<int64_t> DeclaredCount(const tinygltf::Model& model, int64_t accessor_index) {
  ASSIGN_OR_RETURN(const tinygltf::Accessor* accessor,
                   GltfItem(model.accessors, accessor_index, "accessor"));
  // Far over every limit, and small enough to multiply.
  return static_cast<int64_t>(std::min<size_t>(accessor->count, 1'000'000'000));
}

absl::StatusOr<int64_t> DeclaredTriangles(const tinygltf::Model& model,
                                          const tinygltf::Primitive& primitive) {
  if (!HasFaces(primitive)) return 0;
  int64_t accessor = GltfNumber(primitive.extras, "indices");
  if (accessor < 0) accessor = GltfNumber(primitive.extras, "positions");
  ASSIGN_OR_RETURN(const int64_t corners, DeclaredCount(model, accessor));
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3
                                                   : std::max<int64_t>(0, corners - 2);
}

}  // namespace enfilade
