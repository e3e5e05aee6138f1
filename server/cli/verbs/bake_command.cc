#include <map>
#include <string>

#include <absl/strings/str_format.h>

#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/io/load/skirmish.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/plan/level_report.h"
#include "server/tools/plan/plan.h"

namespace enfilade {
namespace {

std::string BoundsText(const v1::Bounds& bounds) {
  const v1::Vec3& min = bounds.min();
  const v1::Vec3& max = bounds.max();
  return absl::StrFormat("[%.1f, %.1f, %.1f] to [%.1f, %.1f, %.1f]", min.x(), min.y(), min.z(),
                         max.x(), max.y(), max.z());
}

void PrintIslands(const v1::BakeReport& report) {
  constexpr int kMostListed = 8;
  absl::PrintF("walkable   %.0f m2, in %d islands\n", report.walkable_area(),
               report.islands_size());
  absl::PrintF("tactics    %d points, and %d places of cover\n", report.tactical_points(),
               report.cover_points());
  for (int i = 0; i < std::min(report.islands_size(), kMostListed); ++i) {
    const auto& island = report.islands(i);
    absl::PrintF("island %-3d %.0f m2, %s%s\n", i, island.area(), BoundsText(island.bounds()),
                 i == 0 ? " (the play space)" : "");
  }
  if (report.islands_size() > kMostListed) absl::PrintF("--json lists the rest\n");
}

class BakeCommand final : public Subcommand {
 public:
  std::string name() const override { return "bake"; }
  std::string summary() const override { return "Bakes a level and reports on it"; }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = input_.ForLevel();
    flags.push_back({"--dry-run", &dry_run_, "Only reads the file"});
    flags.push_back({"--svg", &svg_path_, "Draws a plan", "FILE"});
    flags.push_back(JsonFlag(&json_));
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    ASSIGN_OR_RETURN(const v1::BakeReport report, dry_run_ ? Read() : Bake());
    for (const std::string& warning : report.warnings()) PrintWarning(warning);
    if (json_) {
      PrintJson(report);
      return ExitCode::kSuccess;
    }
    absl::PrintF("triangles  %d\nbounds     %s\n", report.triangles(), BoundsText(report.bounds()));
    for (const auto& [kind, count] : std::map(report.markup().begin(), report.markup().end()))
      absl::PrintF("markup     %d x %s\n", count, kind);
    if (!dry_run_) PrintIslands(report);
    return ExitCode::kSuccess;
  }

 private:
  absl::StatusOr<v1::BakeReport> Read() const {
    if (!svg_path_.empty()) return BadInput("--svg needs a bake, so it cannot go with --dry-run");
    ASSIGN_OR_RETURN(const ImportedMesh imported, LoadMesh(input_.request()));
    return ReportOn(imported);
  }

  absl::StatusOr<v1::BakeReport> Bake() const {
    RETURN_IF_ERROR(input_.CheckOutputs({{"--svg", svg_path_}}));
    ThreadPool pool(input_.threads());
    ASSIGN_OR_RETURN(const LoadedLevel loaded, input_.LoadLevel(pool));
    RETURN_IF_ERROR(input_.CheckOutputs({{"--svg", svg_path_}}));
    if (!svg_path_.empty())
      RETURN_IF_ERROR(WriteWholeFile(svg_path_, DrawPlan(*loaded.level, loaded.links)));
    v1::BakeReport report = ReportOn(*loaded.level, loaded.imported);
    const bool gets_skirmish = IsBareLevel(input_.request()) && !report.markup().contains("spawn");
    if (const auto doubt = DoubtAboutPlaySpace(*loaded.level); doubt && gets_skirmish)
      report.add_warnings(*doubt);
    return report;
  }

  InputFlags input_;
  bool dry_run_ = false;
  std::string svg_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> MakeBakeCommand() { return std::make_unique<BakeCommand>(); }

}  // namespace enfilade
