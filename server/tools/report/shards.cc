#include "server/tools/report/shards.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <google/protobuf/util/json_util.h>

#include "core/base/status.h"
#include "server/tools/report/death_account.h"
#include "server/tools/report/sweep.h"

namespace enfilade {
namespace {

// Each is a count, and small enough that a million of them can be summed.
bool IsSoundConduct(const v1::ConductTotals& totals) {
  constexpr int64_t kMost = int64_t{1} << 42;
  const auto counts = {totals.alive(),          totals.wanting_to_move(), totals.stuck(),
                       totals.overlapping(),    totals.under_fire(),      totals.idle_in_open(),
                       totals.in_cover(),       totals.reversals(),       totals.damage(),
                       totals.friendly_damage()};
  return std::min(counts) >= 0 && std::max(counts) <= kMost;
}

bool IsSoundBout(const v1::Bout& bout, const v1::SeriesRecord& series) {
  const auto has_faction = [&](const v1::DeathPlace& place) {
    return place.faction() < static_cast<uint32_t>(series.factions_size());
  };
  return bout.deaths_size() == series.factions_size() && IsSoundConduct(bout.conduct()) &&
         (bout.winner().empty() || std::ranges::count(series.factions(), bout.winner()) == 1) &&
         std::ranges::all_of(bout.death_places(), has_faction);
}

absl::Status CheckSeriesOfShard(const v1::SeriesRecord& series, const v1::CompareShard& shard) {
  if (series.tick_rate() == 0 || series.plan() >= static_cast<uint32_t>(shard.plans_size())) {
    return BadInput("a series has no tick rate or no plan");
  }
  const uint32_t due = (shard.seeds() - shard.index()) / shard.count() + 1;
  if (static_cast<uint32_t>(series.bouts_size()) != due) {
    return BadInput("a series has %d matches, and should have %d", series.bouts_size(), due);
  }
  uint32_t seed = shard.first_seed() + shard.index() - 1;
  for (const v1::Bout& bout : series.bouts()) {
    if (bout.seed() != seed || !IsSoundBout(bout, series)) {
      return BadInput("the match of seed %d is missing or wrong", seed);
    }
    seed += shard.count();
  }
  return absl::OkStatus();
}

absl::Status CheckShard(const v1::CompareShard& shard) {
  if (shard.index() < 1 || shard.index() > shard.count() || shard.count() > shard.seeds()) {
    return BadInput("there is no shard %d/%d of %d seeds", shard.index(), shard.count(),
                    shard.seeds());
  }
  RETURN_IF_ERROR(CheckSweepSize(shard.sweeps()));
  const size_t due = SweepSettings(shard.sweeps()).size() * (shard.paired() ? 2 : 1);
  if (static_cast<size_t>(shard.series_size()) != due) {
    return BadInput("it has %d series, and should have %d", shard.series_size(), due);
  }
  for (const v1::SeriesRecord& series : shard.series()) {
    RETURN_IF_ERROR(CheckSeriesOfShard(series, shard));
  }
  for (const v1::LevelPlan& plan : shard.plans()) {
    const bool finite = std::isfinite(plan.left() + plan.top() + plan.width() + plan.height());
    if (!finite || plan.width() <= 0 || plan.height() <= 0) return BadInput("a plan has no size");
  }
  return absl::OkStatus();
}

absl::Status CheckDeathsOfShard(const v1::DeathAccounts& deaths, const v1::CompareShard& shard) {
  if (deaths.death_accounts().empty()) return absl::OkStatus();
  if (deaths.death_accounts_size() != shard.series_size()) {
    return BadInput("it has %d accounts of deaths, and should have %d",
                    deaths.death_accounts_size(), shard.series_size());
  }
  for (int i = 0; i < shard.series_size(); ++i) {
    for (const auto& [faction, account] : deaths.death_accounts(i).factions()) {
      if (std::ranges::count(shard.series(i).factions(), faction) == 0 || !AddsUp(account))
        return BadInput("an account of deaths does not add up");
    }
  }
  return absl::OkStatus();
}

// What keeps two shards from being parts of one comparison. Paths may differ between machines.
std::optional<std::string> MismatchOf(const v1::CompareShard& a, const v1::CompareShard& b) {
  if (a.count() != b.count()) return "the number of shards";
  if (a.first_seed() != b.first_seed()) return "--seed";
  if (a.seeds() != b.seeds()) return "--seeds";
  if (a.seconds() != b.seconds()) return "--seconds";
  if (SweepSettings(a.sweeps()) != SweepSettings(b.sweeps())) return "--sweep";
  if (a.paired() != b.paired()) return "the number of inputs";
  for (int i = 0; i < a.series_size(); ++i) {
    const v1::SeriesRecord& ours = a.series(i);
    const v1::SeriesRecord& theirs = b.series(i);
    if (ours.model() != theirs.model() || !std::ranges::equal(ours.factions(), theirs.factions()))
      return "the level, definitions or settings of " + ours.input();
    if (ours.sides_swapped() != theirs.sides_swapped()) return "--no-swap";
  }
  if (a.simulation() != b.simulation()) return "the version of the simulation";
  return std::nullopt;
}

absl::Status CheckNoneMissing(const std::map<uint32_t, const ShardFile*>& by_index,
                              uint32_t count) {
  constexpr size_t kMostNamed = 20;
  std::vector<std::string> missing;
  for (uint32_t index = 1; index <= count && missing.size() < kMostNamed; ++index) {
    if (!by_index.contains(index)) missing.push_back(absl::StrCat(index, "/", count));
  }
  if (missing.empty()) return absl::OkStatus();
  const size_t unnamed = count - by_index.size() - missing.size();
  if (unnamed > 0) missing.push_back(absl::StrCat("and ", unnamed, " more"));
  return BadInput("missing shards: %s", absl::StrJoin(missing, ", "));
}

}  // namespace

absl::StatusOr<ShardFile> ParseShard(const std::string& path, const std::string& json) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  ShardFile file{path};
  const v1::CompareShard& shard = file.shard;
  if (!google::protobuf::util::JsonStringToMessage(json, &file.shard, options).ok() ||
      !google::protobuf::util::JsonStringToMessage(json, &file.deaths, options).ok() ||
      shard.version() == 0) {
    return BadInput("this is not the whole output of `enfilade compare --shard I/N --json`");
  }
  if (shard.version() > kShardVersion) {
    return BadInput("version %d is from a newer release of Enfilade; this one reads up to %d",
                    shard.version(), kShardVersion);
  }
  RETURN_IF_ERROR(Within("the shard is damaged", CheckShard(shard)));
  RETURN_IF_ERROR(Within("the shard is damaged", CheckDeathsOfShard(file.deaths, shard)));
  return file;
}

absl::StatusOr<v1::CompareShard> MergeShards(const std::vector<ShardFile>& files) {
  const ShardFile& first = files.front();
  const uint32_t count = first.shard.count();
  std::map<uint32_t, const ShardFile*> by_index;
  for (const ShardFile& file : files) {
    if (const std::optional<std::string> what = MismatchOf(first.shard, file.shard)) {
      return BadInput("%s and %s are from different comparisons: they differ in %s", first.path,
                      file.path, *what);
    }
    const auto [entry, is_new] = by_index.emplace(file.shard.index(), &file);
    if (!is_new) {
      return BadInput("%s and %s are both shard %d/%d", entry->second->path, file.path,
                      file.shard.index(), count);
    }
  }
  RETURN_IF_ERROR(CheckNoneMissing(by_index, count));

  v1::CompareShard whole = by_index.at(1)->shard;
  whole.set_count(1);
  for (int i = 0; i < whole.series_size(); ++i) {
    v1::SeriesRecord& series = *whole.mutable_series(i);
    series.clear_bouts();
    for (uint32_t match = 0; match < whole.seeds(); ++match) {
      const v1::CompareShard& owner = by_index.at(match % count + 1)->shard;
      *series.add_bouts() = owner.series(i).bouts(static_cast<int>(match / count));
    }
  }
  return whole;
}

v1::DeathAccounts MergeDeaths(const std::vector<ShardFile>& files) {
  v1::DeathAccounts whole;
  for (int i = 0; i < files.front().shard.series_size(); ++i) {
    v1::SeriesDeaths& series = *whole.add_death_accounts();
    for (const ShardFile& file : files) {
      if (file.deaths.death_accounts().empty()) return {};
      AddDeaths(file.deaths.death_accounts(i), series);
    }
  }
  return whole;
}

}  // namespace enfilade
