#include "server/cli/outputs.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/base/status.h"
#include "core/base/system/files.h"
#include "core/base/system/output_file.h"
#include "core/io/stored/file_claim.h"
#include "server/tools/report/trace.h"
#include "server/tools/tune/tuned_scenario.h"

namespace enfilade {
namespace {

bool IsSameFile(const std::string& one, const std::string& other) {
  std::error_code ignored;
  return std::filesystem::equivalent(one, other, ignored) ||
         ResolvedPath(one) == ResolvedPath(other);
}

// Judges by an extension that no input has, or else by how the file begins.
bool IsReport(const std::string& path, std::string_view opening) {
  constexpr std::array kExtensions = {".jsonl", ".svg", ".html", ".xml"};
  constexpr auto kOpenings = std::to_array<std::string_view>(
      {kTraceHeader, "{\"tick\":", "{\"match_id\":", "<svg", "<!doctype html", "<?xml"});
  const std::string extension = std::filesystem::path(ResolvedPath(path)).extension();
  return std::ranges::count(kExtensions, extension) > 0 ||
         std::ranges::any_of(kOpenings, [&](auto start) { return opening.starts_with(start); });
}

absl::Status CheckMayReplace(const Output& output) {
  constexpr size_t kOpeningBytes = 256;
  const std::string& path = output.path;
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string opening, DiskFiles().ReadPart(path, 0, kOpeningBytes));
  if (opening.empty()) return absl::OkStatus();

  if (output.kind == Output::Kind::kReport) {
    if (const std::optional<FileKind> stored = KindOfStoredFile(path))
      return BadInput("%s is a %s, and will not be overwritten", path, NounOf(*stored));
    if (IsReport(path, opening)) return absl::OkStatus();
    return BadInput("%s is not an earlier report, and will not be overwritten", path);
  }
  if (output.kind == Output::Kind::kScenario) {
    if (!opening.starts_with(kTunedScenarioOpening))
      return BadInput("%s was not written by `tune`, and will not be overwritten", path);
    if (output.overwrites) return absl::OkStatus();
    return BadInput("%s is an earlier tuning, and will not be overwritten without --overwrite",
                    path);
  }
  const FileKind kind = output.kind == Output::Kind::kSave ? FileKind::kSave : FileKind::kRecording;
  RETURN_IF_ERROR(CheckHoldsOnly(path, kind));
  if (output.overwrites) return absl::OkStatus();
  return BadInput("%s is an earlier %s, and will not be overwritten without --overwrite", path,
                  NounOf(kind));
}

absl::Status CheckOutput(const Output& output, std::span<const Output> earlier,
                         std::span<const std::string> inputs) {
  const std::string& path = output.path;
  for (const Output& other : earlier) {
    if (!other.path.empty() && IsSameFile(path, other.path))
      return BadInput("%s names %s too, and two outputs cannot share a file", other.flag, path);
  }
  std::error_code ignored;
  if (std::filesystem::equivalent(path, "/dev/stdout", ignored))
    return BadInput("standard output goes to %s too, and two outputs cannot share a file", path);
  // A save may be asked to replace the one that the match began from.
  const bool is_read = std::ranges::any_of(
      inputs, [&](const auto& input) { return std::filesystem::equivalent(path, input, ignored); });
  const bool was_asked = output.kind == Output::Kind::kSave && output.overwrites;
  if (is_read && !was_asked)
    return BadInput("%s is read by this command, and will not be overwritten", path);
  RETURN_IF_ERROR(CheckMayReplace(output));
  return OutputFile::Open(path).status();  // It leaves nothing behind without a commit.
}

}  // namespace

absl::Status CheckOutputs(std::span<const Output> outputs, std::span<const std::string> inputs) {
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].path.empty() || IsStream(outputs[i].path)) continue;
    RETURN_IF_ERROR(Within(outputs[i].flag, CheckOutput(outputs[i], outputs.first(i), inputs)));
  }
  return absl::OkStatus();
}

}  // namespace enfilade
