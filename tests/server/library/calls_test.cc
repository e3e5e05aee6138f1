// The library's message calls, and its manners in another's process.
#include <array>
#include <cfenv>
#include <clocale>
#include <filesystem>
#include <locale>
#include <thread>

#include <unistd.h>

#include "enfilade/v1/control_service.pb.h"
#include "tests/server/library/test_host.h"

// The C library leaks its copy of LOCPATH, which the test of locales sets.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:argz_add_sep"; }

namespace enfilade {
namespace {

using testing::HasSubstr;

// Doors, Lua and a mode, stepped through both paths.
std::string HashOfBattle(uint32_t seed, uint32_t threads = 1) {
  const TestHost host({.threads = threads});
  host.Call("CreateMatch", {{"input", "breach"},
                            {"mode", "domination"},
                            {"sets", {"archetypes.rifleman.regen_delay=1234.5"}},
                            {"seed", seed},
                            {"stepped", true}});
  host.Call("StepMatch", {{"ticks", 150}, {"query", {{"snapshot", true}}}});
  enfilade_frame frame{};
  for (int tick = 0; tick < 150; ++tick)
    EXPECT_EQ(enfilade_step(host.get(), "", nullptr, 0, &frame), 0);
  EXPECT_EQ(frame.tick, 300);
  return host.Hash();
}

TEST(LibraryCalls, BadRequestsGiveAStatusAndTheHostGoesOn) {
  const TestHost host;
  const auto refuses = [&](const char* method, const char* request, int status, const char* why) {
    const char* reply = nullptr;
    EXPECT_EQ(enfilade_call_json(host.get(), method, request, &reply), status) << why;
    EXPECT_THAT(reply, HasSubstr(why));
    EXPECT_EQ(host.error(), reply);
  };
  refuses("CreateMatch", "{\"input\": ", kInvalid, "not a JSON CreateMatchRequest");
  refuses("CreateMatch", "{\"inptu\": \"demo\"}", kInvalid, "inptu");
  refuses("StepMach", "{}", kUnimplemented, "did you mean 'StepMatch'");
  refuses("Play", "{}", kUnimplemented, "Play is a stream");
  refuses("StepMatch", "{\"match_id\": \"none\"}", kNotFound, "unknown match 'none'");
  refuses(nullptr, "{}", kInvalid, "`method` is a null pointer");
  refuses("ListMatches", nullptr, kInvalid, "`request` is a null pointer");
  EXPECT_TRUE(host.Call("ListMatches", nlohmann::json::object())["matches"].empty());
  EXPECT_EQ(host.error(), "");
}

TEST(LibraryCalls, EveryFunctionRefusesANullPointer) {
  const char* text = nullptr;
  const void* bytes = nullptr;
  size_t size = 0;
  enfilade_frame frame;
  enfilade_host* made = nullptr;
  EXPECT_EQ(enfilade_call_json(nullptr, "ListMatches", "{}", &text), kInvalid);
  EXPECT_STREQ(text, "`host` is a null pointer");
  EXPECT_EQ(enfilade_call(nullptr, "ListMatches", "", 0, &bytes, &size), kInvalid);
  EXPECT_EQ(enfilade_step(nullptr, "", nullptr, 0, &frame), kInvalid);
  EXPECT_EQ(enfilade_event_json(nullptr, "", 0, &text), kInvalid);
  EXPECT_EQ(enfilade_host_create_with(nullptr, &made), kInvalid);
  enfilade_host_destroy(nullptr);

  const TestHost host;
  EXPECT_EQ(enfilade_call_json(host.get(), "ListMatches", "{}", nullptr), kInvalid);
  EXPECT_EQ(enfilade_call(host.get(), "ListMatches", nullptr, 1, &bytes, &size), kInvalid);
  EXPECT_EQ(enfilade_call(host.get(), "ListMatches", "", 0, &bytes, nullptr), kInvalid);
  EXPECT_EQ(enfilade_step(host.get(), nullptr, nullptr, 0, &frame), kInvalid);
  EXPECT_EQ(enfilade_step(host.get(), "", nullptr, 1, &frame), kInvalid);
  EXPECT_EQ(enfilade_step(host.get(), "", nullptr, 0, nullptr), kInvalid);
  EXPECT_EQ(enfilade_event_json(host.get(), "", 0, nullptr), kInvalid);
  EXPECT_EQ(enfilade_step_agents(host.get(), nullptr, nullptr, 1, 1, nullptr, nullptr), kInvalid);
}

TEST(LibraryCalls, TakesAndGivesBinaryMessages) {
  const TestHost host;
  host.CreateOnRange("one", "spawns: [{name: guard, faction: red, at: [0, 0, 0]}]");
  v1::StepMatchRequest request;
  request.set_ticks(5);
  request.mutable_query()->set_hash(true);
  const std::string bytes = request.SerializeAsString();
  const void* reply = nullptr;
  size_t size = 0;
  ASSERT_EQ(enfilade_call(host.get(), "StepMatch", bytes.data(), bytes.size(), &reply, &size), 0);
  v1::StepMatchResponse response;
  ASSERT_TRUE(response.ParseFromArray(reply, size));
  EXPECT_EQ(response.state().summary().tick(), 5);
  EXPECT_EQ(response.state().hash(), host.Hash());

  // A match_id that is not UTF-8, of which protobuf would write to standard error.
  testing::internal::CaptureStderr();
  EXPECT_EQ(enfilade_call(host.get(), "StepMatch", "\x0a\x01\xff", 3, &reply, &size), kInvalid);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(std::string(static_cast<const char*>(reply), size), "not a binary StepMatchRequest");
}

TEST(LibraryCalls, ALevelComesInOneReply) {
  const TestHost host;
  host.CreateOnRange("one", "spawns: [{name: guard, faction: red, at: [0, 0, 0]}]");
  const nlohmann::json level = host.Call("GetLevel", nlohmann::json::object());
  EXPECT_EQ(level["spawns"][0]["name"], "guard");
  for (const char* part : {"triangles", "polygons", "tactical_points"})
    EXPECT_FALSE(level[part].empty()) << part;
}

TEST(LibraryCalls, AContentFolderConfinesRequestsAndTakesSaves) {
  const std::filesystem::path folder =
      testing::TempDir() + "library-content-" + std::to_string(getpid());
  std::filesystem::remove_all(folder);
  enfilade_host* made = nullptr;
  const enfilade_options options{.threads = 1, .content_folder = folder.c_str()};
  EXPECT_EQ(enfilade_host_create_with(&options, &made), kInvalid);
  EXPECT_THAT(enfilade_error(nullptr), HasSubstr("is not a folder"));

  std::filesystem::create_directories(folder);
  const nlohmann::json outside = {{"input", ENFILADE_SOURCE_DIR "/content/scenarios/duel.yaml"},
                                  {"stepped", true}};
  TestHost().Call("CreateMatch", outside);
  const TestHost host(options);
  const char* reply = nullptr;
  EXPECT_EQ(enfilade_call_json(host.get(), "CreateMatch", outside.dump().c_str(), &reply), kDenied);
  host.CreateOnRange("one", "spawns: [{name: guard, faction: red, at: [0, 0, 0]}]");
  host.Call("SaveMatch", {{"file", "one.save"}});
  EXPECT_TRUE(std::filesystem::exists(folder / "one.save"));
  std::filesystem::remove_all(folder);
}

TEST(LibraryCalls, FourHostsOnFourThreadsAreIndependent) {
  std::array<std::string, 4> hashes;
  {
    std::vector<std::jthread> threads;
    threads.reserve(hashes.size());
    for (uint32_t index = 0; index < hashes.size(); ++index)
      threads.emplace_back([&, index] { hashes[index] = HashOfBattle(index % 2, 1 + index / 2); });
  }
  EXPECT_NE(hashes[0], hashes[1]);
  EXPECT_EQ(hashes[0], HashOfBattle(0));
  EXPECT_EQ(hashes[0], hashes[2]);
  EXPECT_EQ(hashes[1], hashes[3]);
}

TEST(LibraryCalls, TheCallersRoundingChangesNothingAndIsKept) {
  const std::string usual = HashOfBattle(1);
  std::fesetround(FE_UPWARD);
  EXPECT_EQ(HashOfBattle(1, /*threads=*/2), usual);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

TEST(LibraryCalls, TheCallersLocaleChangesNothingAndIsKept) {
  const std::string usual = HashOfBattle(1);
  // It writes 1.234,5. The build makes it.
  ASSERT_EQ(setenv("LOCPATH", ENFILADE_TEST_LOCALES, /*replace=*/1), 0);
  const std::locale before = std::locale::global(std::locale("de_DE.ISO-8859-1"));
  EXPECT_EQ(HashOfBattle(1), usual);
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  std::locale::global(before);
}

}  // namespace
}  // namespace enfilade
