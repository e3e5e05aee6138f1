#include "core/level/import/formats/obj.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include <absl/strings/ascii.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/level/import/formats/obj_count.h"
#include "core/level/import/triangulate.h"

namespace enfilade {
namespace {

// Triangulating a face takes time by the square of its corners, or at worst the cube.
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

bool IsObjName(const std::string& keyword) {
  return keyword == "o" || keyword == "g" || keyword == "usemtl";
}

// First the whole line, since a name may hold spaces, backslashes and '#'. A line of groups may
// also be a list, so its words follow.
std::vector<std::string> ObjNamesIn(std::string_view line) {
  line = line.substr(0, line.find('\n'));
  const bool is_list = TakeWord(line) == "g";
  std::vector<std::string> names;
  names.emplace_back(absl::StripAsciiWhitespace({line.data(), line.size()}));
  for (std::string word = TakeWord(line); is_list && !word.empty(); word = TakeWord(line))
    names.push_back(word);
  return names;
}

// By name. It takes a pass of its own, as the meaning of a name may depend on a later one.
std::map<std::string, Convention> ObjConventions(std::string_view text) {
  std::map<std::string, Convention> by_name;
  while (!text.empty()) {
    const std::string_view line = text;
    std::string_view statement = TakeStatement(text);
    if (const std::string keyword = TakeWord(statement); keyword != "o" && keyword != "g") continue;
    for (const std::string& name : ObjNamesIn(line)) by_name[name] = Convention::kNone;
  }
  std::vector<LevelObject> objects;
  objects.reserve(by_name.size());
  for (const auto& [name, convention] : by_name) objects.push_back({name});
  const std::vector<Convention> conventions = ConventionsOf(objects);
  for (size_t i = 0; i < objects.size(); ++i) by_name[objects[i].name] = conventions[i];
  return by_name;
}

// What a file's statements so far mean for its next face.
struct ObjState {
  int64_t first_vertex = 0;  // In the sink.
  std::map<std::string, Convention> conventions;
  ObjectNaming object;
  ObjectNaming group;  // Within the object.
  std::string material;
  std::optional<Treatment> treatment;  // Once a face has needed it.
  int64_t short_faces = 0;
};

void ReadObjName(const std::string& keyword, std::string_view line, MeshSink& sink,
                 ObjState& state) {
  const std::vector<std::string> names = ObjNamesIn(line);
  state.treatment.reset();
  Treatment ruled = Treatment::kSolid;
  for (const std::string& name : names) ruled = std::max(ruled, sink.RuleFor(name));
  if (keyword == "usemtl") {
    state.material = names.front();
    return;
  }
  if (keyword == "o") state.object = {};
  state.group = state.object;
  state.group.ruled = std::max(state.group.ruled, ruled);
  if (ruled != Treatment::kSolid) state.group.convention = Convention::kNone;
  for (const std::string& name : names) {
    if (state.group.ruled != Treatment::kSolid || state.group.convention != Convention::kNone)
      break;
    state.group.convention = state.conventions.at(name);
    state.group.name = name;
  }
  if (keyword == "o") state.object = state.group;
}

absl::Status ReadObjFace(std::string_view statement, MeshSink& sink, ObjState& state) {
  const int64_t count = std::ssize(sink.vertices()) - state.first_vertex;
  if (!state.treatment) state.treatment = sink.TreatmentOf(state.group, state.material);
  const Treatment treatment = *state.treatment;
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

// Statements that are passed over may hold anything, but a damaged keyword may hide a vertex.
absl::Status CheckObjDecoded(const std::string& keyword, std::string_view statement) {
  const bool is_padding = keyword.find_first_not_of('\0') == std::string::npos;
  if (!is_padding) RETURN_IF_ERROR(CheckDecoded(keyword));
  const bool is_read = keyword == "v" || keyword == "f" || IsObjName(keyword);
  return is_read ? CheckDecoded(statement) : absl::OkStatus();
}

}  // namespace

absl::Status ReadObj(const Files& files, const std::string& path, MeshSink& sink) {
  RETURN_IF_ERROR(CheckObjCounts(files, path, sink));
  ASSIGN_OR_RETURN(std::string bytes, files.Read(path, kLargestLevelFileBytes));
  const std::string text = DecodeInput(std::move(bytes));
  ObjState state{.first_vertex = std::ssize(sink.vertices()), .conventions = ObjConventions(text)};
  bool has_curves = false;
  for (std::string_view rest = text; !rest.empty();) {
    const char* start = rest.data();
    std::string_view statement = TakeStatement(rest);
    const std::string keyword = TakeWord(statement);
    absl::Status status = CheckObjDecoded(keyword, statement);
    if (status.ok() && keyword == "v") status = ReadObjVertex(statement, sink);
    if (status.ok() && keyword == "f") status = ReadObjFace(statement, sink, state);
    if (!status.ok()) return Within(PlaceInText(path, text, start - text.data()), status);
    if (IsObjName(keyword)) ReadObjName(keyword, {start, rest.data()}, sink, state);
    has_curves |= keyword == "surf";
  }
  if (state.short_faces > 0) {
    sink.Warn(absl::StrFormat("faces with fewer than three corners were left out: %d",
                              state.short_faces));
  }
  if (has_curves) sink.Warn("curved surfaces were left out; convert them to meshes");
  return absl::OkStatus();
}

}  // namespace enfilade
