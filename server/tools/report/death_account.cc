#include "server/tools/report/death_account.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "core/defs/schema/schema.h"

namespace enfilade {
namespace {

using DeathsByName = google::protobuf::Map<std::string, uint32_t>;
using DeathsByGuns = google::protobuf::Map<uint32_t, uint32_t>;

// Where one band ends and the next begins.
constexpr std::array<float, 4> kViewEdgesSeconds = {1, 2, 4, 8};
constexpr std::array<float, 4> kRangeEdgesMeters = {10, 20, 30, 50};
constexpr const char* kUnseen = "unseen";
constexpr std::array kAlertnessNames = {"aiming at it", "saw it", "knew of it", "unaware"};
// Larger counts of guns are shown together with this one.
constexpr uint32_t kMostGunsShown = 4;

std::vector<std::string> BandNames(std::span<const float> edges, const char* unit) {
  std::vector<std::string> names = {absl::StrFormat("under %g %s", edges.front(), unit)};
  for (size_t i = 1; i < edges.size(); ++i)
    names.push_back(absl::StrFormat("%g to %g %s", edges[i - 1], edges[i], unit));
  names.push_back(absl::StrFormat("%g %s or more", edges.back(), unit));
  return names;
}

std::string BandOf(float value, std::span<const float> edges, const char* unit) {
  return BandNames(edges, unit)[std::ranges::upper_bound(edges, value) - edges.begin()];
}

void AddCounts(const auto& part, auto* whole) {
  for (const auto& [key, deaths] : part) (*whole)[key] += deaths;
}

uint64_t SumOfCounts(const auto& counts) {
  uint64_t sum = 0;
  for (const auto& entry : counts) sum += entry.second;
  return sum;
}

double ShareOfDeaths(uint32_t deaths, const auto& counts) {
  return deaths == 0 ? 0 : deaths / static_cast<double>(SumOfCounts(counts));
}

DeathAspect AspectInOrder(const char* label, const DeathsByName& counts,
                          const std::vector<std::string>& names) {
  DeathAspect aspect{label};
  for (const std::string& name : names) {
    aspect.answers.push_back(
        {name, counts.contains(name) ? ShareOfDeaths(counts.at(name), counts) : 0});
  }
  return aspect;
}

DeathAspect AspectByShare(const char* label, const DeathsByName& counts) {
  DeathAspect aspect = AspectInOrder(label, counts, KeysOf(counts));
  std::ranges::stable_sort(aspect.answers, std::greater(), &DeathAspect::Answer::share);
  return aspect;
}

DeathAspect AspectOfGuns(const char* label, const DeathsByGuns& counts) {
  std::array<uint32_t, kMostGunsShown + 1> shown{};
  uint64_t all_guns = 0;
  for (const auto& [guns, deaths] : counts) {
    shown[std::min(guns, kMostGunsShown)] += deaths;
    all_guns += uint64_t{guns} * deaths;
  }
  DeathAspect aspect{label};
  for (uint32_t guns = 0; guns <= kMostGunsShown; ++guns) {
    aspect.answers.push_back({absl::StrCat(guns, guns == kMostGunsShown ? " or more" : ""),
                              ShareOfDeaths(shown[guns], counts)});
  }
  if (all_guns > 0 || shown[0] > 0)
    aspect.mean = static_cast<double>(all_guns) / static_cast<double>(SumOfCounts(counts));
  return aspect;
}

// It leaves out answers that would show as 0%.
std::string AspectText(const DeathAspect& aspect) {
  std::vector<std::string> parts;
  for (const DeathAspect::Answer& answer : aspect.answers) {
    if (answer.share <= 0.005) continue;
    parts.push_back(absl::StrFormat("%s: %.0f%%", answer.name, 100 * answer.share));
  }
  const std::string mean = aspect.mean ? absl::StrFormat("mean %.2f; ", *aspect.mean) : "";
  return absl::StrFormat("    %-22s %s%s\n", aspect.label, mean, absl::StrJoin(parts, ", "));
}

}  // namespace

std::string AlertnessName(Alertness alertness) {
  return kAlertnessNames.at(static_cast<size_t>(alertness));
}

std::string RangeBand(float meters) { return BandOf(meters, kRangeEdgesMeters, "m"); }

std::string TimeInViewBand(std::optional<float> seconds) {
  return seconds ? BandOf(*seconds, kViewEdgesSeconds, "s") : kUnseen;
}

void AddAccount(const v1::DeathAccount& part, v1::DeathAccount& whole) {
  whole.set_deaths(whole.deaths() + part.deaths());
  whole.set_by_enemies(whole.by_enemies() + part.by_enemies());
  AddCounts(part.skill(), whole.mutable_skill());
  AddCounts(part.stance(), whole.mutable_stance());
  AddCounts(part.motion(), whole.mutable_motion());
  AddCounts(part.time_in_view(), whole.mutable_time_in_view());
  AddCounts(part.awareness(), whole.mutable_awareness());
  AddCounts(part.range(), whole.mutable_range());
  AddCounts(part.weapon(), whole.mutable_weapon());
  AddCounts(part.guns_on_victim(), whole.mutable_guns_on_victim());
  AddCounts(part.guns_on_killer(), whole.mutable_guns_on_killer());
  AddCounts(part.guns_of_killers(), whole.mutable_guns_of_killers());
  AddCounts(part.guns_of_victims(), whole.mutable_guns_of_victims());
}

void AddDeaths(const v1::SeriesDeaths& part, v1::SeriesDeaths& whole) {
  for (const auto& [faction, account] : part.factions())
    AddAccount(account, (*whole.mutable_factions())[faction]);
}

bool AddsUp(const v1::DeathAccount& account) {
  const auto all_add_up = [&](const auto&... counts) {
    return ((SumOfCounts(counts) == account.by_enemies()) && ...);
  };
  return account.by_enemies() <= account.deaths() &&
         all_add_up(account.skill(), account.stance(), account.motion(), account.time_in_view(),
                    account.awareness(), account.range(), account.weapon(),
                    account.guns_on_victim(), account.guns_on_killer(), account.guns_of_killers(),
                    account.guns_of_victims());
}

std::vector<DeathAspect> AspectsOf(const v1::DeathAccount& account) {
  std::vector<std::string> views = BandNames(kViewEdgesSeconds, "s");
  views.insert(views.begin(), kUnseen);
  return {AspectByShare("skill", account.skill()),
          AspectInOrder("stance", account.stance(), {"standing", "crouching"}),
          AspectInOrder("motion", account.motion(), {"still", "moving"}),
          AspectInOrder("in the killer's view", account.time_in_view(), views),
          AspectInOrder("knew of the killer", account.awareness(),
                        {kAlertnessNames.begin(), kAlertnessNames.end()}),
          AspectInOrder("range", account.range(), BandNames(kRangeEdgesMeters, "m")),
          AspectByShare("weapon", account.weapon()),
          AspectOfGuns("guns on the victim", account.guns_on_victim()),
          AspectOfGuns("guns on the killer", account.guns_on_killer()),
          AspectOfGuns("guns of killer's side", account.guns_of_killers()),
          AspectOfGuns("guns of victim's side", account.guns_of_victims())};
}

std::string DeathsText(const v1::SeriesDeaths& deaths) {
  std::string text;
  for (const std::string& faction : KeysOf(deaths.factions())) {
    const v1::DeathAccount& account = deaths.factions().at(faction);
    absl::StrAppendFormat(&text, "  deaths of %s: %d, and %d of them by enemies\n", faction,
                          account.deaths(), account.by_enemies());
    if (account.by_enemies() == 0) continue;
    for (const DeathAspect& aspect : AspectsOf(account)) text += AspectText(aspect);
  }
  return text;
}

}  // namespace enfilade
