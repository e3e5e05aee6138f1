#include "core/mind/arbiter/grants.h"

#include <vector>

#include <gmock/gmock.h>

#include "tests/support/battle.h"

namespace enfilade {
namespace {

TEST(Grants, ServesTheOldestFirstAndKeepsFactionsApart) {
  std::vector<FactionMind> factions = {{.route_credit = 150}, {.route_credit = 1}};
  std::vector<RouteRequest> requests = {
      {0, 9, 1, 100}, {0, 5, 3, 100}, {1, 20, 4, 100}, {0, 5, 2, 100}};
  GrantRoutes(requests, factions);
  std::vector<Slot> granted;
  granted.reserve(requests.size());
  for (const RouteRequest& request : requests) granted.push_back(request.slot);
  EXPECT_THAT(granted, testing::ElementsAre(2, 3, 4));
  EXPECT_EQ(factions[0].route_credit, -50);
}

TEST(Grants, AnArmyOrderedAcrossTheTownAllGetsGoing) {
  Battle battle(ModelFromYaml(R"(
level: town
factions: {red: {}}
spawns: [{faction: red, archetype: dummy, at: [-245, 0, -245], radius: 60, count: 400, advance_to: [245, 0, 245]}])"));
  const auto waiting = [](const Mind& mind) { return mind.navigator.corridor.empty(); };
  battle.Step();
  EXPECT_GT(std::ranges::count_if(battle.state().minds, waiting), 0);
  EXPECT_TRUE(
      battle.RunUntil([&] { return std::ranges::none_of(battle.state().minds, waiting); }, 20));
}

}  // namespace
}  // namespace enfilade
