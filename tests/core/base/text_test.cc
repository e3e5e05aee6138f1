#include "core/base/text.h"

#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace enfilade {
namespace {

TEST(Text, ReadsEveryEncodingAlike) {
  const std::string expected = "é€\nx";
  EXPECT_EQ(DecodeText("\xEF\xBB\xBFé€\r\nx"), expected);
  EXPECT_EQ(DecodeText("é€\rx"), expected);
  EXPECT_EQ(DecodeText(std::string("\xFF\xFE\xE9\0\xAC\x20\n\0x\0", 10)), expected);
  EXPECT_EQ(DecodeText(std::string("\xFE\xFF\0\xE9\x20\xAC\0\n\0x", 10)), expected);
}

TEST(Text, MarksOnlyTheBytesThatCannotBeDecoded) {
  EXPECT_EQ(DecodeText("zoë \xE9\nż"), "zoë \uFFFD\nż");
  // A stray byte, an overlong form, half a surrogate pair, and two characters that are cut short.
  for (const char* bytes : {"a\xE9 b", "\xC0\xAF", "\xED\xA0\x80", "a\xE2\x82", "\xFF\xFEx"})
    EXPECT_FALSE(CheckDecoded(DecodeInput(bytes)).ok()) << bytes;
  EXPECT_TRUE(CheckDecoded(DecodeInput("zoë \uFFFD")).ok());
}

TEST(Text, DecodesALongTextWhole) {
  std::string text;
  std::string utf16 = "\xFF\xFE";
  for (int i = 0; i < 100'000; ++i) {
    text += "€😀";
    utf16.append("\xAC\x20\x3D\xD8\x00\xDE", 6);
  }
  EXPECT_TRUE(DecodeInput(text) == text);
  EXPECT_TRUE(DecodeInput(utf16) == text);
  EXPECT_EQ(DecodeInput(std::string(200'000, '\xE9')).size(), 200'000 * kUndecodable.size());
}

TEST(Text, SuggestsTheNearestName) {
  const std::vector<std::string> names = {"health", "skills"};
  EXPECT_EQ(Suggestion("helth", names), "; did you mean 'health'?");
  EXPECT_EQ(Suggestion("zzz", names), "; the choices are health, skills");
}

}  // namespace
}  // namespace enfilade
