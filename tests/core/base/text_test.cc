#include "core/base/text.h"

#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace enfilade {
namespace {

TEST(Text, ReadsEveryEncodingAlike) {
  const std::string expected = "é€\nx";
  EXPECT_EQ(DecodeText("\xEF\xBB\xBFé€\r\nx"), expected);
  EXPECT_EQ(DecodeText("\xE9\x80\rx"), expected);
  EXPECT_EQ(DecodeText(std::string("\xFF\xFE\xE9\0\xAC\x20\n\0x\0", 10)), expected);
  EXPECT_EQ(DecodeText(std::string("\xFE\xFF\0\xE9\x20\xAC\0\n\0x", 10)), expected);
}

TEST(Text, SuggestsTheNearestName) {
  const std::vector<std::string> names = {"health", "skills"};
  EXPECT_EQ(Suggestion("helth", names), "; did you mean 'health'?");
  EXPECT_EQ(Suggestion("zzz", names), "; the choices are health, skills");
}

}  // namespace
}  // namespace enfilade
