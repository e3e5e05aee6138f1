#include "core/base/text.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

namespace enfilade {
namespace {

void AppendUtf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text.push_back(static_cast<char>(code));
    return;
  }
  int trailing = 1;
  if (code >= 0x800) trailing = code < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80 >> trailing | code >> (6 * trailing)));
  while (trailing-- > 0) text.push_back(static_cast<char>(0x80 | (code >> (6 * trailing) & 0x3F)));
}

std::string FromUtf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    } else if ((code & 0xF800) == 0xD800) {
      code = U'\uFFFD';
    }
    AppendUtf8(text, code);
  }
  return text;
}

std::string FromWindows1252(std::string_view bytes) {
  // The codes 0x80 to 0x9F; all others equal their Unicode number.
  constexpr std::u32string_view kSpecial =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    AppendUtf8(text, code >= 0x80 && code < 0xA0 ? kSpecial[code - 0x80] : code);
  }
  return text;
}

bool IsUtf8(std::string_view bytes) {
  int expected = 0;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    if (((code & 0xC0) == 0x80) != (expected > 0)) return false;
    if (expected > 0) {
      --expected;
    } else if (code >= 0x80) {
      if (code < 0xC2 || code > 0xF4) return false;
      expected = 1 + static_cast<int>(code >= 0xE0) + static_cast<int>(code >= 0xF0);
    }
  }
  return expected == 0;
}

std::string ToUtf8(std::string bytes) {
  // Without a mark, UTF-16 shows in the zero half of its first, ASCII, character.
  const bool zero_first = bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0;
  const bool zero_second = bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0;
  if (bytes.starts_with("\xFE\xFF") || zero_first) return FromUtf16(bytes, true);
  if (bytes.starts_with("\xFF\xFE") || zero_second) return FromUtf16(bytes, false);
  return IsUtf8(bytes) ? std::move(bytes) : FromWindows1252(bytes);
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      const size_t best = std::min({diagonal + (same ? 0 : 1), row[j] + 1, row[j - 1] + 1});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

}  // namespace

std::string DecodeText(std::string bytes) {
  std::string text = ToUtf8(std::move(bytes));
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  size_t kept = 0;
  char previous = 0;
  for (size_t at = text.starts_with(kByteOrderMark) ? 3 : 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter != '\n' || previous != '\r') text[kept++] = letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  text.resize(kept);
  if (text.ends_with('\x1A')) text.pop_back();  // DOS's end mark, which `copy` still appends.
  return text;
}

std::string Suggestion(std::string_view wrong, std::span<const std::string> names) {
  constexpr size_t kLongestName = 100;
  constexpr size_t kMostToList = 12;
  wrong = wrong.substr(0, kLongestName);

  const std::string* nearest = nullptr;
  size_t least = std::max<size_t>(2, wrong.size() / 3) + 1;
  for (const std::string& name : names) {
    const size_t distance = EditDistance(wrong, name);
    if (distance >= least) continue;
    least = distance;
    nearest = &name;
  }
  if (nearest != nullptr) return "; did you mean '" + *nearest + "'?";
  if (names.empty() || names.size() > kMostToList) return "";
  return "; the choices are " + absl::StrJoin(names, ", ");
}

}  // namespace enfilade
