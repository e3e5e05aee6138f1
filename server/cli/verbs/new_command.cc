#include <filesystem>

#include "content/built_in.h"
#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "server/cli/verbs/subcommands.h"

namespace enfilade {
namespace {

class NewCommand final : public Subcommand {
 public:
  std::string name() const override { return "new"; }
  std::string summary() const override {
    return "Writes a starter scenario, script and damage table";
  }
  std::vector<Flag> Flags() override {
    return {{"DIR", &folder_, "Where to write them", "", true}};
  }

  absl::StatusOr<ExitCode> Run() override {
    const std::filesystem::path folder(folder_);
    const std::map<std::string, std::string> files = StarterFiles();
    std::error_code error;
    for (const auto& [name, bytes] : files) {
      if (std::filesystem::exists(std::filesystem::symlink_status(folder / name, error)))
        return BadInput("%s exists already, and will not be overwritten", (folder / name).string());
    }
    std::vector<std::filesystem::path> written;
    for (const auto& [name, bytes] : files) {
      absl::Status status = Write(folder / name, bytes);
      written.push_back(folder / name);
      if (status.ok()) continue;
      for (const std::filesystem::path& path : written) std::filesystem::remove(path, error);
      return status;
    }
    absl::PrintF(
        "Wrote scenario.yaml, mission.lua and damage.csv in %s. Now try:\n  enfilade serve %s "
        "--watch\n",
        folder_, (folder / "scenario.yaml").string());
    return ExitCode::kSuccess;
  }

 private:
  static absl::Status Write(const std::filesystem::path& path, const std::string& bytes) {
    std::error_code error;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
    if (error) return BadInput("%s: %s", path.parent_path().string(), error.message());
    return WriteWholeFile(path, bytes);
  }

  std::string folder_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeNewCommand() { return std::make_unique<NewCommand>(); }

}  // namespace enfilade
