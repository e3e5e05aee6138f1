#include "core/base/system/output_file.h"

#include <string>

#include <gmock/gmock.h>
#include <unistd.h>

#include "core/base/status.h"
#include "core/base/system/files.h"

namespace enfilade {
namespace {

TEST(OutputFile, KeepsTheOldFileUntilCommitted) {
  const std::string path = testing::TempDir() + "enfilade-output-" + std::to_string(getpid());
  ASSERT_TRUE(WriteWholeFile(path, "old").ok());
  (*OutputFile::Open(path))->Write("abandoned");
  EXPECT_EQ(*DiskFiles().Read(path, 100), "old");
  ASSERT_TRUE(WriteWholeFile(path, "new").ok());
  EXPECT_EQ(*DiskFiles().Read(path, 100), "new");
  std::remove(path.c_str());
}

TEST(OutputFile, NamesAPathThatCannotBeWritten) {
  EXPECT_THAT(MessageOf(WriteWholeFile("/no/such/folder/x", "")),
              testing::HasSubstr("/no/such/folder/x: cannot write"));
}

}  // namespace
}  // namespace enfilade
