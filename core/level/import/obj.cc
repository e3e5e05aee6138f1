#include "core/level/import/obj.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/level/import/triangulate.h"

namespace enfilade {
namespace {

// Cutting a face takes time by the square of this, or at worst the cube.
constexpr size_t kMostFaceCorners = 10'000;

bool IsObjSpace(char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }

// Takes a line off `text`, with any that backslashes join to it, and without its comment.
std::string_view TakeStatement(std::string_view& text) {
  size_t end = text.find('\n');
  const size_t comment = text.substr(0, end).find('#');
  while (comment == std::string_view::npos && end != std::string_view::npos && end > 0 &&
         text[end - 1] == '\\') {
    end = text.find('\n', end + 1);
  }
  const std::string_view statement = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), statement.size() + 1));
  return statement.substr(0, statement.find('#'));
}

// Empty when there are no more.
std::string TakeWord(std::string_view& statement) {
  const auto parts_words = [](char letter) { return IsObjSpace(letter) || letter == '\\'; };
  const auto begin = std::ranges::find_if_not(statement, parts_words);
  const auto end = std::find_if(begin, statement.end(), parts_words);
  statement = {end, statement.end()};
  return {begin, end};
}

template <typename Number>
std::optional<Number> ParseObjNumber(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

// What follows the third number is a weight or a colour.
absl::Status ReadObjVertex(std::string_view statement, MeshSink& sink) {
  glm::dvec3 position;
  for (int axis = 0; axis < 3; ++axis) {
    std::string word = TakeWord(statement);
    if (word.empty()) return BadInput("a vertex needs three numbers");
    // Exporters that follow the computer's language write decimal commas.
    std::ranges::replace(word, ',', '.');
    const std::optional<double> number = ParseObjNumber<double>(word);
    if (!number) return BadInput("'%.40s' is not a number", word);
    position[axis] = *number;
  }
  return sink.AddVertex(position);
}

absl::Status ReadObjFace(std::string_view statement, MeshSink& sink, int64_t& short_faces) {
  const auto count = static_cast<int64_t>(sink.vertices().size());
  std::vector<uint32_t> corners;
  for (std::string word = TakeWord(statement); !word.empty(); word = TakeWord(statement)) {
    const auto number = ParseObjNumber<int64_t>(std::string_view(word).substr(0, word.find('/')));
    if (!number) return BadInput("'%.40s' is not the number of a vertex", word);
    if (*number == 0 || *number > count || *number < -count) {
      return BadInput("a face uses vertex %d, but %d have been given, numbered from 1", *number,
                      count);
    }
    if (corners.size() == kMostFaceCorners) {
      return BadInput("a face has more than %d corners; export triangles", kMostFaceCorners);
    }
    corners.push_back(*number > 0 ? *number - 1 : count + *number);
  }
  if (corners.size() == 3) return sink.AddTriangle({corners[0], corners[1], corners[2]});
  if (corners.size() < 3) {
    ++short_faces;
    return absl::OkStatus();
  }
  for (const auto& triangle : Triangulate(sink.vertices(), corners)) {
    RETURN_IF_ERROR(sink.AddTriangle(triangle));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadObj(const std::string& path, std::string bytes, MeshSink& sink) {
  const std::string text = DecodeText(std::move(bytes));
  int64_t short_faces = 0;
  bool has_curves = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    std::string_view statement = TakeStatement(rest);
    const std::string keyword = TakeWord(statement);
    absl::Status status;
    if (keyword == "v") status = ReadObjVertex(statement, sink);
    if (keyword == "f") status = ReadObjFace(statement, sink, short_faces);
    has_curves |= keyword == "surf";
    if (!status.ok()) {
      const auto line = 1 + std::count(text.data(), start, '\n');
      return Within(absl::StrFormat("%s:%d", path, line), status);
    }
  }
  if (short_faces > 0) {
    sink.Warn(
        absl::StrFormat("faces with fewer than three corners were left out: %d", short_faces));
  }
  if (has_curves) sink.Warn("curved surfaces were left out; convert them to meshes");
  return absl::OkStatus();
}

}  // namespace enfilade
