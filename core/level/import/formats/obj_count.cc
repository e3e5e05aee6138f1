#include "core/level/import/formats/obj_count.h"

#include <algorithm>
#include <string_view>

#include "core/base/status.h"

namespace enfilade {
namespace {

struct ObjCounts {
  int64_t triangles = 0;
  int64_t vertices = 0;
};

void CountObjLine(std::string_view line, ObjCounts& counts) {
  if (line.size() < 2 || (line[1] != ' ' && line[1] != '\t')) return;
  if (line[0] == 'v') ++counts.vertices;
  if (line[0] != 'f') return;
  line = line.substr(0, line.find('#'));
  line = line.substr(0, line.find('\r'));
  if (line.ends_with('\\')) line.remove_suffix(1);
  int64_t corners = 0;
  for (size_t i = 2; i < line.size(); ++i)
    corners += static_cast<int>(line[i - 1] <= ' ') & static_cast<int>(line[i] > ' ');
  counts.triangles += std::max<int64_t>(0, corners - 2);
}

}  // namespace

absl::Status CheckObjCounts(const Files& files, const std::string& path, const MeshSink& sink) {
  // A triangle takes two bytes at least, so a small file needs no count.
  ASSIGN_OR_RETURN(const std::string far_byte, files.ReadPart(path, 2 * kMaxTriangles, 1));
  ASSIGN_OR_RETURN(const std::string too_far, files.ReadPart(path, kLargestLevelFileBytes, 1));
  if (far_byte.empty() || !too_far.empty()) return absl::OkStatus();

  constexpr size_t kPartBytes = size_t{1} << 20;
  ObjCounts counts;
  for (size_t offset = 0;;) {
    ASSIGN_OR_RETURN(const std::string part, files.ReadPart(path, offset, kPartBytes));
    std::string_view rest = part;
    for (size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
      CountObjLine(rest.substr(0, end), counts);
      rest.remove_prefix(end + 1);
    }
    const bool is_last = part.size() < kPartBytes;
    if (is_last) CountObjLine(rest, counts);
    RETURN_IF_ERROR(Within(path, sink.CheckRoomFor(counts.triangles, counts.vertices)));
    // A line that is longer than a part is left to the reader.
    if (is_last || rest.size() == part.size()) return absl::OkStatus();
    offset += part.size() - rest.size();
  }
}

}  // namespace enfilade
