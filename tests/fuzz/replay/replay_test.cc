// Runs the fuzzers' seeds without a fuzzer, and any inputs in findings/ that made one fail.
#include <filesystem>
#include <string>

#include <gtest/gtest.h>

#include "core/base/system/files.h"
#include "tests/fuzz/targets.h"

namespace enfilade {
namespace {

struct FuzzTarget {
  const char* name;
  bool (*run)(std::string_view);
};

void PrintTo(const FuzzTarget& target, std::ostream* out) { *out << target.name; }

class Fuzzed : public testing::TestWithParam<FuzzTarget> {
 protected:
  static int ExpectEach(const char* folder, bool accepted) {
    const auto path = std::filesystem::path(ENFILADE_SOURCE_DIR) / "tests/fuzz" / folder;
    std::error_code none;
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(path / GetParam().name, none)) {
      EXPECT_EQ(GetParam().run(DiskFiles().Read(file.path(), 1 << 20).value()), accepted)
          << file.path();
      ++count;
    }
    return count;
  }
};

TEST_P(Fuzzed, AcceptsItsSeedsAndRefusesItsFindings) {
  EXPECT_GT(ExpectEach("seeds", true), 0);
  ExpectEach("findings", false);  // A target need not have any.
}

INSTANTIATE_TEST_SUITE_P(All, Fuzzed,
                         testing::Values(FuzzTarget{"scenario", FuzzScenario},
                                         FuzzTarget{"damage_table", FuzzDamageTable},
                                         FuzzTarget{"level", FuzzLevel},
                                         FuzzTarget{"save", FuzzSave},
                                         FuzzTarget{"recording", FuzzRecording},
                                         FuzzTarget{"client_messages", FuzzClientMessages}));

}  // namespace
}  // namespace enfilade
