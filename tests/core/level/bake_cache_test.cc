#include "core/level/bake/bake_cache.h"

#include <chrono>
#include <filesystem>

#include <gmock/gmock.h>

#include "core/base/hash.h"
#include "core/base/serial/wire.h"
#include "core/base/status.h"
#include "core/base/system/output_file.h"
#include "tests/core/level/level_fixtures.h"

namespace enfilade {
namespace {

class BakeCache : public testing::Test, public Observer {
 protected:
  ~BakeCache() override { std::filesystem::remove_all(folder); }
  void OnDone() override { ++bakes; }

  uint64_t HashOfBake(float side_meters, const BakeSettings& settings = {}) {
    SerialExecutor executor;
    return BakeCached(FloorOf(side_meters).Take(), settings, folder, executor, this)
        .value()
        ->hash();
  }

  // It takes no room on the disk.
  std::filesystem::path AddOldFile(const std::string& name, uintmax_t bytes, int hours_old) const {
    std::filesystem::path path = folder + "/" + name;
    EXPECT_TRUE(WriteWholeFile(path, "").ok());
    std::filesystem::resize_file(path, bytes);
    Age(path, hours_old);
    return path;
  }

  static void Age(const std::filesystem::path& path, int hours) {
    std::filesystem::last_write_time(path, last_write_time(path) - std::chrono::hours(hours));
  }

  std::string folder = testing::TempDir() + "enfilade-bakes-" + std::to_string(getpid());
  int bakes = 0;
};

TEST_F(BakeCache, BakesOnceForEachMeshAndSettings) {
  const uint64_t hash = HashOfBake(8);
  EXPECT_EQ(HashOfBake(8), hash);
  EXPECT_EQ(bakes, 1);
  EXPECT_NE(HashOfBake(9), hash);
  EXPECT_NE(HashOfBake(8, {.agent_radius = 0.5F}), hash);
  EXPECT_EQ(bakes, 3);
}

TEST_F(BakeCache, RebuildsADamagedEntry) {
  const uint64_t hash = HashOfBake(8);
  const std::filesystem::path entry = *std::filesystem::directory_iterator(folder);
  std::filesystem::resize_file(entry, std::filesystem::file_size(entry) / 2);
  EXPECT_EQ(HashOfBake(8), hash);
  EXPECT_EQ(HashOfBake(8), hash);
  EXPECT_EQ(bakes, 2);
}

TEST_F(BakeCache, DropsWhatWasUsedLongestAgoAndNothingOfAnyoneElses) {
  HashOfBake(8);
  const std::filesystem::path used = *std::filesystem::directory_iterator(folder);
  Age(used, 9);
  const auto newer = AddOldFile(HashText(1) + ".level", kMostCacheBytes * 2 / 3, 1);
  const auto older = AddOldFile(HashText(2) + ".level", kMostCacheBytes * 2 / 3, 2);
  const auto draft = AddOldFile(HashText(3) + ".level.77.part", 10, 3);
  const auto other = AddOldFile("my.level", kMostCacheBytes, 4);
  HashOfBake(8);
  HashOfBake(9);
  EXPECT_TRUE(exists(used) && exists(newer) && exists(other));
  EXPECT_FALSE(exists(older) || exists(draft));
  HashOfBake(9);
  EXPECT_EQ(bakes, 2);
}

TEST_F(BakeCache, HoldsOnlySoManyEntries) {
  std::filesystem::create_directories(folder);
  for (size_t i = 0; i < kMostCacheEntries + 5; ++i) AddOldFile(HashText(i) + ".level", 1, 1);
  HashOfBake(8);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), kMostCacheEntries);
}

TEST_F(BakeCache, DoesWithoutAFolderThatCannotBeMade) {
  ASSERT_TRUE(WriteWholeFile(folder, "a file is in the way").ok());
  EXPECT_EQ(HashOfBake(8), HashOfBake(8));
  EXPECT_EQ(bakes, 2);
}

TEST(LevelFile, ReadsBackWhatWasWrittenAndNothingDamaged) {
  const auto level = LevelNamed("demo");
  std::string bytes = SerializeLevel(*level);
  const auto copy = DeserializeLevel(bytes).value();
  EXPECT_EQ(copy->hash(), level->hash());
  EXPECT_TRUE(SerializeLevel(*copy) == bytes);

  bytes[bytes.size() / 2] ^= 1;
  EXPECT_THAT(MessageOf(DeserializeLevel(bytes).status()), testing::HasSubstr("damaged"));
  for (const size_t length : {0, 10, 20, 40}) {
    EXPECT_FALSE(DeserializeLevel(bytes.substr(0, length)).ok());
  }
}

TEST(LevelFile, PassesOverTheDetourTilesOfEarlierReleases) {
  const std::string bytes = SerializeLevel(*LevelNamed("demo"));
  const std::string signature = bytes.substr(0, bytes.find('\n') + 1);
  WireWriter tile;
  tile.Bytes(10, "a tile");
  const std::string body = bytes.substr(signature.size() + HashText(0).size()) + tile.Take();
  const auto level = DeserializeLevel(signature + HashText(HashBytes(body)) + body).value();
  EXPECT_TRUE(SerializeLevel(*level) == bytes);
}

}  // namespace
}  // namespace enfilade
