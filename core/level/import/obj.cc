#include "core/level/import/obj.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/level/import/obj_count.h"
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

// What a file's statements so far mean for its next face.
struct ObjState {
  int64_t first_vertex = 0;  // In the sink.
  Treatment object = Treatment::kSolid;
  Treatment groups = Treatment::kSolid;
  Treatment material = Treatment::kSolid;
  int64_t short_faces = 0;
};

// From the whole line, since a name may hold spaces, backslashes and '#'.
void ReadObjName(const std::string& keyword, std::string_view line, MeshSink& sink,
                 ObjState& state) {
  line = line.substr(0, line.find('\n'));
  TakeWord(line);
  Treatment treatment =
      sink.TreatmentOf(std::string(absl::StripAsciiWhitespace({line.data(), line.size()})));
  if (keyword == "usemtl") {
    state.material = treatment;
  } else if (keyword == "o") {
    state.object = treatment;
    state.groups = Treatment::kSolid;
  } else {
    for (std::string group = TakeWord(line); !group.empty(); group = TakeWord(line))
      treatment = std::max(treatment, sink.TreatmentOf(group));
    state.groups = treatment;
  }
}

absl::Status ReadObjFace(std::string_view statement, MeshSink& sink, ObjState& state) {
  const int64_t count = std::ssize(sink.vertices()) - state.first_vertex;
  const Treatment treatment = std::max({state.object, state.groups, state.material});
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
    corners.push_back(state.first_vertex + (*number > 0 ? *number - 1 : count + *number));
  }
  if (corners.size() == 3) return sink.AddTriangle({corners[0], corners[1], corners[2]}, treatment);
  if (corners.size() < 3) {
    ++state.short_faces;
    return absl::OkStatus();
  }
  for (const auto& triangle : Triangulate(sink.vertices(), corners)) {
    RETURN_IF_ERROR(sink.AddTriangle(triangle, treatment));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadObj(const Files& files, const std::string& path, MeshSink& sink) {
  RETURN_IF_ERROR(CheckObjCounts(files, path, sink));
  ASSIGN_OR_RETURN(std::string bytes, files.Read(path, kLargestLevelFileBytes));
  const std::string text = DecodeText(std::move(bytes));
  ObjState state{.first_vertex = std::ssize(sink.vertices())};
  bool has_curves = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    std::string_view statement = TakeStatement(rest);
    const std::string keyword = TakeWord(statement);
    absl::Status status;
    if (keyword == "v") status = ReadObjVertex(statement, sink);
    if (keyword == "f") status = ReadObjFace(statement, sink, state);
    if (keyword == "o" || keyword == "g" || keyword == "usemtl")
      ReadObjName(keyword, {start, rest.data()}, sink, state);
    has_curves |= keyword == "surf";
    if (!status.ok()) {
      const auto line = 1 + std::count(text.data(), start, '\n');
      return Within(absl::StrFormat("%s:%d", path, line), status);
    }
  }
  if (state.short_faces > 0) {
    sink.Warn(absl::StrFormat("faces with fewer than three corners were left out: %d",
                              state.short_faces));
  }
  if (has_curves) sink.Warn("curved surfaces were left out; convert them to meshes");
  return absl::OkStatus();
}

}  // namespace enfilade
