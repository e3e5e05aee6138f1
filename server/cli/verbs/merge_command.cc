#include <string>
#include <utility>
#include <vector>

#include "core/base/status.h"
#include "core/base/system/files.h"
#include "core/base/text.h"
#include "server/cli/comparison_output.h"
#include "server/cli/verbs/subcommands.h"
#include "server/tools/report/shards.h"

namespace enfilade {
namespace {

class MergeCommand final : public Subcommand {
 public:
  std::string name() const override { return "merge"; }
  std::string summary() const override {
    return "Joins the shards of a comparison, and reports as `compare` does";
  }

  std::vector<Flag> Flags() override {
    std::vector<Flag> flags = {
        {"SHARD", &paths_, "Files printed by `compare --shard I/N --json`", "", true}};
    output_.AddFlags(flags);
    return flags;
  }

  absl::StatusOr<ExitCode> Run() override {
    constexpr size_t kMostShardBytes = size_t{1} << 30;
    RETURN_IF_ERROR(CheckOutputs(output_.files(), paths_));
    std::vector<ShardFile> files;
    for (const std::string& path : paths_) {
      ASSIGN_OR_RETURN(std::string bytes, DiskFiles().Read(path, kMostShardBytes));
      absl::StatusOr<ShardFile> shard = ParseShard(path, DecodeText(std::move(bytes)));
      RETURN_IF_ERROR(Within(path, shard.status()));
      files.push_back(*std::move(shard));
    }
    ASSIGN_OR_RETURN(const v1::CompareShard whole, MergeShards(files));
    RETURN_IF_ERROR(output_.Write(whole, MergeDeaths(files)));
    return ReportScriptErrors(whole);
  }

 private:
  std::vector<std::string> paths_;
  ComparisonOutput output_;
};

}  // namespace

std::unique_ptr<Subcommand> MakeMergeCommand() { return std::make_unique<MergeCommand>(); }

}  // namespace enfilade
