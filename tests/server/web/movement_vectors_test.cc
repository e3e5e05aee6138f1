// Keeps docs/movement_vectors.json equal to what the simulation does. To write it anew:
//   ENFILADE_REFRESH=1 build/release/tests/bin/web_test
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include "content/levels/builder.h"
#include "core/sim/model.h"
#include "server/replication/description/describe.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

struct HeldInput {
  int ticks;
  std::string input;  // In protobuf's text format.
};

struct MovementCase {
  std::string name;
  Vec3 start;
  std::vector<HeldInput> runs;
};

std::vector<MovementCase> MovementCases() {
  return {
      {"each speed, and which button wins",
       {-5, 0, 4},
       {{8, "move_x: 1"},
        {3, "move_x: 1 sprint: true"},
        {3, "move_x: 1 sprint: true aim: true"},
        {3, "move_x: 1 aim: true crouch: true"},
        {2, ""}}},
      {"a short move is slower, and a long one no faster",
       {-5, 0, 4},
       {{3, "move_x: 0.3 move_z: -0.4"}, {3, "move_x: 30 move_z: -40"}}},
      {"along a wall and into a corner", {4, 0, 5}, {{24, "move_x: 0.8 move_z: 0.6"}}},
      {"round a slanted pillar", {-5, 0, 1.2F}, {{36, "move_x: 1"}}},
      {"up a ramp and against the edge at its top", {-3, 0, -4}, {{48, "move_x: 1 sprint: true"}}},
      {"a roll keeps its direction, and the next must wait",
       {-5, 0, 4},
       {{1, "move_x: 0.5 roll: true"}, {40, "move_z: -0.2 roll: true"}}},
      {"a roll from standing follows the facing into a wall",
       {0, 0, 4.5F},
       {{1, "facing: 30 roll: true"}, {20, "facing: 200"}}},
  };
}

Mesh MovementYard() {
  LevelBuilder pillar;
  pillar.Block(Plot::Around({0, 0}, {1.5F, 1.5F}), 3);
  LevelBuilder yard;
  yard.Floor({-6, 6, -6, 6});
  yard.Add(pillar.mesh(), 35, {-2.5F, 0, 1});
  yard.Ramp({-1, 3, -5.5F, -2.5F}, Compass::kEast, 0, 1.5F);
  yard.Block({3, 5.5F, -5.5F, -2.5F}, 1.5F);
  return yard.Take();
}

std::string SparseJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(message, &json, options);
  return json;
}

Battle YardWithPlayer(Vec3 at) {
  Battle battle =
      Battle::On(MovementYard(),
                 absl::StrFormat("player_spawns: [{faction: red, at: [%g, %g, %g], radius: 0}]",
                                 at.x, at.y, at.z));
  battle.Send("join_player {name: 'player' faction: 'red'}");
  battle.Step();
  return battle;
}

const Body& PlayerBody(const Battle& battle) {
  return battle.state().world.bodies[battle.SlotOf("player")];
}

std::string StateJson(const Battle& battle) {
  const Body& body = PlayerBody(battle);
  const Vec3 at = body.position();
  return absl::StrFormat("[%.4f, %.4f, %.4f, %d, %d]", at.x, at.y, at.z, body.at.poly,
                         body.roll_timer);
}

std::string CaseJson(const MovementCase& movement) {
  Battle battle = YardWithPlayer(movement.start);
  const std::string start = StateJson(battle);
  std::vector<std::string> runs;
  for (const HeldInput& run : movement.runs) {
    const std::string command = "set_input {player: 'player' input {" + run.input + "}}";
    std::vector<std::string> states;
    for (int tick = 0; tick < run.ticks; ++tick) {
      battle.Send(command);
      battle.Step();
      states.push_back(StateJson(battle));
    }
    runs.push_back(absl::StrFormat("{\"input\": %s, \"states\": [\n        %s]}",
                                   SparseJson(ParseCommand(command).set_input().input()),
                                   absl::StrJoin(states, ",\n        ")));
  }
  return absl::StrFormat("{\"name\": \"%s\", \"start\": %s, \"runs\": [\n      %s]}", movement.name,
                         start, absl::StrJoin(runs, ",\n      "));
}

std::string MovementVectorsJson() {
  const Battle battle = YardWithPlayer({0, 0, 0});
  const v1::MatchInfo info = DescribeMatch("", battle.model());
  std::vector<std::string> polygons;
  DescribeLevel(battle.model(), [&](const v1::GetLevelResponse& part) {
    for (const v1::NavPolygon& polygon : part.polygons()) polygons.push_back(SparseJson(polygon));
    return true;
  });
  std::vector<std::string> cases;
  for (const MovementCase& movement : MovementCases()) cases.push_back(CaseJson(movement));
  return absl::StrFormat(
      "{\n  \"tick_rate\": %d,\n  \"tolerance\": 0.001,\n  \"archetype\": %s,\n"
      "  \"polygons\": [\n    %s],\n  \"cases\": [\n    %s]\n}\n",
      info.tick_rate(), SparseJson(info.archetypes(PlayerBody(battle).archetype)),
      absl::StrJoin(polygons, ",\n    "), absl::StrJoin(cases, ",\n    "));
}

TEST(MovementVectors, AreWhatTheSimulationDoes) {
  const std::string path = ENFILADE_SOURCE_DIR "/docs/movement_vectors.json";
  const std::string present = MovementVectorsJson();
  if (std::getenv("ENFILADE_REFRESH") != nullptr) std::ofstream(path) << present;
  std::ostringstream committed;
  committed << std::ifstream(path).rdbuf();
  EXPECT_TRUE(committed.str() == present)
      << path << " is stale. Run this test with ENFILADE_REFRESH=1, and if the movement rule has "
      << "changed, change clients/web/src/play/movement.ts and docs/protocol.md to match.";
}

}  // namespace
}  // namespace enfilade
