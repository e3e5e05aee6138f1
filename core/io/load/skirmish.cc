#include "core/io/load/skirmish.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/status.h"
#include "core/base/trig.h"
#include "core/level/nav/funnel.h"
#include "core/level/nav/route_search.h"
#include "core/level/skirmish_sites.h"

namespace enfilade {
namespace {

constexpr std::array<const char*, 2> kSides = {"red", "blue"};

// Ground for each soldier, in square meters: to muster, and the least that a level must have.
constexpr float kMusterArea = 6;
constexpr float kLeastArea = 1;

// Faces along the route to the enemy, which is seldom straight at them.
float FacingOut(const Level& level, NavPoint from, NavPoint to) {
  RouteSearch search(level.navmesh());
  const Route route = search.Find(from, to, {}, kUnlimitedExpansions);
  if (route.status != RouteStatus::kComplete) return 0;
  const Corner corner = FirstCorner(level.navmesh(), route.polys, from.position, to.position);
  return FacingOf(Flat(corner.position - from.position));
}

}  // namespace

std::string YamlPoint(const Level& level, Vec3 point) {
  // With digits enough to give the same floats back.
  const int digits = level.mesh().origin == glm::dvec3(0) ? 9 : 17;
  const glm::dvec3 own = glm::dvec3(point) + level.mesh().origin;
  return absl::StrFormat("[%.*g, %.*g, %.*g]", digits, own.x, digits, own.y, digits, own.z);
}

std::string MusterYaml(const Level& level, NavPoint at, NavPoint enemy, int soldiers) {
  const float radius = std::max(3.0F, std::sqrt(kMusterArea * static_cast<float>(soldiers) / 3));
  return absl::StrFormat("at: %s, facing: %.0f, radius: %.1f", YamlPoint(level, at.position),
                         FacingOut(level, at, enemy), radius);
}

absl::Status CheckRoomOnIsland(const Level& level, int soldiers, int island) {
  const int islands = static_cast<int>(level.islands().size());
  if (island < 0 || island >= islands) {
    return BadInput("there is no island %d: they are numbered 0 to %d", island, islands - 1);
  }
  const float area = level.islands()[island].area;
  if (area < kLeastArea * static_cast<float>(soldiers)) {
    return BadInput(
        "island %d has %.0f square metres of ground, too little for %d soldiers; lower "
        "--soldiers, or raise --scale",
        island, area, soldiers);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> SkirmishYaml(const Level& level, int soldiers, int island) {
  RETURN_IF_ERROR(CheckRoomOnIsland(level, soldiers, island));
  ASSIGN_OR_RETURN(const auto ends, FarEnds(level, island));

  std::string spawns = "spawns:\n";
  std::string player_spawns = "player_spawns:\n";
  for (int side = 0; side < 2; ++side) {
    const int count = (soldiers + 1 - side) / 2;
    const std::string place = absl::StrFormat("faction: %s, %s", kSides[side],
                                              MusterYaml(level, ends[side], ends[1 - side], count));
    absl::StrAppendFormat(&spawns, "  - {name: %s, %s, count: %d, squad_size: 4, advance_to: %s}\n",
                          kSides[side], place, count, YamlPoint(level, ends[1 - side].position));
    absl::StrAppendFormat(&player_spawns, "  - {%s}\n", place);
  }
  return "find_links: true\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n" + spawns +
         player_spawns;
}

std::optional<std::string> DoubtAboutPlaySpace(const Level& level) {
  constexpr float kCloseShare = 1.0F / 3;
  const std::vector<float>& scores = level.island_scores();
  if (scores.size() < 2) return std::nullopt;
  const auto rival = std::max_element(scores.begin() + 1, scores.end()) - scores.begin();
  if (scores[rival] < kCloseShare * scores[0]) return std::nullopt;
  const auto describe = [&](const Island& island) {
    return absl::StrFormat("%.0f m2 round %s", island.area,
                           PointText(level.mesh(), island.bounds.center()));
  };
  return absl::StrFormat(
      "a skirmish is fought on island 0 (%s), but island %d (%s) is close in rank; pass --island "
      "%d to fight there",
      describe(level.islands()[0]), rival, describe(level.islands()[rival]), rival);
}

}  // namespace enfilade
