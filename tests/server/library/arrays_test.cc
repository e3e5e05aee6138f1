// A game's loop: puppets in, characters and events out.
#include <cmath>
#include <cstdlib>
#include <map>
#include <new>
#include <span>

#include <google/protobuf/util/json_util.h>

#include "core/api/match.h"
#include "enfilade/v1/snapshots.pb.h"
#include "tests/server/library/test_host.h"

namespace {
thread_local int64_t allocations = 0;
}  // namespace

// Counts what the calling thread allocates.
void* operator new(size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace enfilade {
namespace {

constexpr const char* kThreeRiflemen =
    "spawns: [{name: red, faction: red, at: [0, 0, 20], facing: 180, radius: 4, count: 3, "
    "respawn_seconds: 1}]";

// Every field is used, and the name is too long to fit inside a std::string.
enfilade_puppet HeroAt(int tick) {
  return {.name = "the-hero-of-the-host-game",
          .faction = "blue",
          .archetype = "rifleman",
          .at = {tick / 16.0F, 0, 1},
          .velocity = {2, 0, 0.5},
          .fire_at = {tick % 9 - 4.0F, 1, 20},
          .facing = 10,
          .pitch = 5,
          .noise_radius = tick % 50 == 0 ? 10.0F : 0,
          .weapon_slot = tick > 100 ? 1U : 0,
          .health = 90,
          .fires = tick % 4 == 0,
          .harmless = tick % 8 == 0,
          .sets_health = tick % 100 < 90,
          .crouch = tick % 40 < 20,
          .aim = tick % 30 < 10,
          .use = tick % 7 == 0};
}

nlohmann::json CommandFor(const enfilade_puppet& puppet) {
  const auto point = [](enfilade_vec3 at) {
    return nlohmann::json{{"x", at.x}, {"y", at.y}, {"z", at.z}};
  };
  nlohmann::json fields = {{"name", puppet.name},
                           {"faction", puppet.faction},
                           {"archetype", puppet.archetype},
                           {"at", point(puppet.at)},
                           {"velocity", point(puppet.velocity)},
                           {"facing", puppet.facing},
                           {"pitch", puppet.pitch},
                           {"noise_radius", puppet.noise_radius},
                           {"weapon_slot", puppet.weapon_slot},
                           {"harmless", puppet.harmless},
                           {"crouch", puppet.crouch},
                           {"aim", puppet.aim},
                           {"use", puppet.use}};
  if (puppet.fires) fields["fire_at"] = point(puppet.fire_at);
  if (puppet.sets_health) fields["health"] = puppet.health;
  return {{"set_puppet", fields}};
}

void ExpectSameCharacters(const enfilade_frame& frame, const nlohmann::json& rows) {
  ASSERT_EQ(frame.character_count, rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    const enfilade_character& one = frame.characters[index];
    const nlohmann::json& row = rows[index];
    const nlohmann::json fields = {
        {"id", one.id},
        {"name", one.name},
        {"faction", one.faction},
        {"archetype", one.archetype},
        {"weapon", one.weapon},
        {"animation", one.animation},
        {"health", one.health},
        {"is_player", one.is_player},
        {"action", v1::Action_Name(static_cast<v1::Action>(one.action))},
        {"action_tick", one.action_tick},
        {"stance", one.crouching ? "STANCE_CROUCHING" : "STANCE_STANDING"}};
    for (const auto& [key, value] : fields.items()) EXPECT_EQ(row[key], value) << key;
    EXPECT_EQ(row["position"]["z"].get<float>(), one.position.z);
    EXPECT_EQ(row["velocity"]["x"].get<float>(), one.velocity.x);
    EXPECT_EQ(row["facing"].get<float>(), one.facing);
    EXPECT_EQ(row["pitch"].get<float>(), one.pitch);
  }
}

TEST(LibraryArrays, GiveWhatMessagesGive) {
  const TestHost plain;
  const TestHost messages;
  plain.CreateOnRange("one", kThreeRiflemen);
  messages.CreateOnRange("one", kThreeRiflemen);
  const nlohmann::json burst = {{"burst", {{"grenade", "frag"}, {"at", {{"z", 20}}}}}};
  const std::map<int, std::string> names = {{ENFILADE_EVENT_SHOT, "shot"},
                                            {ENFILADE_EVENT_DAMAGED, "damaged"},
                                            {ENFILADE_EVENT_KILLED, "killed"},
                                            {ENFILADE_EVENT_BURST, "grenade_burst"}};
  std::map<int, int> counts;
  for (int tick = 0; tick < 200; ++tick) {
    const enfilade_puppet hero = HeroAt(tick);
    nlohmann::json commands = nlohmann::json::array({CommandFor(hero)});
    if (tick == 60) {  // Queued commands come first.
      plain.Call("SendCommands", {{"commands", nlohmann::json::array({burst})}});
      commands.insert(commands.begin(), burst);
    }
    const nlohmann::json snapshot = messages.Call(
        "StepMatch",
        {{"commands", commands}, {"query", {{"snapshot", true}}}})["state"]["snapshot"];
    enfilade_frame frame;
    ASSERT_EQ(enfilade_step(plain.get(), "one", &hero, 1, &frame), 0) << plain.error();
    ExpectSameCharacters(frame, snapshot["characters"]);
    ASSERT_EQ(frame.event_count, snapshot["events"].size());
    for (size_t index = 0; index < frame.event_count; ++index) {
      const char* json = nullptr;
      ASSERT_EQ(enfilade_event_json(plain.get(), "one", index, &json), 0);
      const nlohmann::json& message = snapshot["events"][index];
      EXPECT_EQ(nlohmann::json::parse(json), message);
      const enfilade_event& event = frame.events[index];
      for (const auto& [kind, name] : names) EXPECT_EQ(event.kind == kind, message.contains(name));
      if (event.kind == ENFILADE_EVENT_DAMAGED) {
        EXPECT_EQ(message["damaged"]["amount"], event.amount);
      }
      ++counts[event.kind];
    }
  }
  EXPECT_EQ(counts.size(), names.size() + 1);
  EXPECT_EQ(plain.Hash(), messages.Hash());
}

TEST(LibraryArrays, AllocateNothingOfTheirOwn) {
  const TestHost host;
  host.CreateOnRange("a-match-with-a-long-name", kThreeRiflemen);
  SerialExecutor executor;
  const std::string yaml = "level: range\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n";
  Match bare = Match::Load({.scenario_yaml = yaml + kThreeRiflemen}, 1, executor).value();
  int ticks_with_more = 0;
  for (int tick = 0; tick < 600; ++tick) {
    const enfilade_puppet hero = HeroAt(tick);
    v1::Command command;
    ASSERT_TRUE(
        google::protobuf::util::JsonStringToMessage(CommandFor(hero).dump(), &command).ok());
    allocations = 0;
    bare.Step({&command, 1}, executor);
    const int64_t of_step = std::exchange(allocations, 0);
    enfilade_frame frame;
    enfilade_step(host.get(), "a-match-with-a-long-name", &hero, 1, &frame);
    if (allocations > of_step && tick > 0) ++ticks_with_more;
    ASSERT_EQ(frame.tick, bare.state().tick);
  }
  EXPECT_EQ(ticks_with_more, 0);
}

TEST(LibraryArrays, MessagesSeeWhatTheArraysDid) {
  const TestHost host;
  host.CreateOnRange("one", kThreeRiflemen);
  enfilade_frame frame;
  host.Call("SendCommands",
            {{"commands", {{{"patch", {{"sets", {"archetypes.player.health=77"}}}}}}}});
  ASSERT_EQ(enfilade_step(host.get(), "one", nullptr, 0, &frame), 0);
  const nlohmann::json summary = host.Call("ListMatches", nlohmann::json::object())["matches"][0];
  EXPECT_EQ(summary["tick"], 1);
  EXPECT_EQ(summary["settings"].size(), 1);

  host.Call("SendCommands", {{"commands", {{{"end_match", {{"winner", "red"}}}}}}});
  for (const size_t events : {1, 0}) {  // The second step finds the round over.
    ASSERT_EQ(enfilade_step(host.get(), "one", nullptr, 0, &frame), 0);
    EXPECT_EQ(frame.tick, 2);
    EXPECT_TRUE(frame.ended);
    EXPECT_STREQ(frame.winner, "red");
    EXPECT_EQ(frame.event_count, events);
  }
  EXPECT_EQ(host.Call("GetResults", nlohmann::json::object())["results"].size(), 1);
  host.Call("StartRound", nlohmann::json::object());
  ASSERT_EQ(enfilade_step(host.get(), "one", nullptr, 0, &frame), 0);
  EXPECT_FALSE(frame.ended);
  host.Call("EndMatch", nlohmann::json::object());
  EXPECT_EQ(enfilade_step(host.get(), "one", nullptr, 0, &frame), kNotFound);
}

TEST(LibraryArrays, ARefusedPuppetRunsNoTick) {
  const TestHost host;
  host.CreateOnRange("one", kThreeRiflemen);
  const std::string before = host.Hash();
  enfilade_frame frame;
  const auto refuses = [&](const enfilade_puppet& puppet, const char* why) {
    const std::array puppets = {HeroAt(0), puppet};
    EXPECT_NE(enfilade_step(host.get(), "one", puppets.data(), puppets.size(), &frame), 0) << why;
    EXPECT_THAT(host.error(),
                testing::AllOf(testing::StartsWith("puppets[1]"), testing::HasSubstr(why)));
  };
  refuses({}, "null pointer");
  refuses({.name = "other", .faction = "bleu"}, "did you mean 'blue'");
  refuses({.name = "other", .faction = "blue", .at = {NAN, 0, 0}}, "within");
  refuses({.name = "red.1"}, "is not a puppet");
  refuses({.name = "\xff", .faction = "blue"}, "not UTF-8");
  EXPECT_EQ(host.Hash(), before);

  const char* json = nullptr;
  EXPECT_EQ(enfilade_event_json(host.get(), "one", 1000, &json), kOutOfRange);
  host.Call("CreateMatch", {{"match_id", "timed"}, {"input", "duel"}});
  EXPECT_EQ(enfilade_step(host.get(), "timed", nullptr, 0, &frame), kWrongState);
  EXPECT_THAT(host.error(), testing::HasSubstr("runs in real time"));
}

}  // namespace
}  // namespace enfilade
