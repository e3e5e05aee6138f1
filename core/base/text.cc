#include "core/base/text.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

namespace enfilade {
namespace {

void MarkUndecodable(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                     const char* /*bytes*/, int32_t /*length*/, UConverterCallbackReason reason,
                     UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // ICU also calls this to say that it resets or closes.
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\uFDD0", 1, 0, status);
}

std::string ToUtf8(std::string_view bytes) {
  // ICU counts in 32 bits, and a level may be longer than that.
  constexpr size_t kPartBytes = size_t{1} << 16;
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(
      bytes.data(), static_cast<int32_t>(std::min(bytes.size(), kPartBytes)), nullptr, &status);
  const icu::LocalUConverterPointer from(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), MarkUndecodable, nullptr, nullptr, nullptr, &status);

  std::string text;
  std::vector<UChar> pivot(kPartBytes);
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  std::string part(4 * kPartBytes, '\0');  // A byte becomes three at most.
  for (size_t at = 0; at < bytes.size(); at += kPartBytes) {
    const size_t end = std::min(bytes.size(), at + kPartBytes);
    const char* read = bytes.data() + at;
    char* written = part.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &written, part.data() + part.size(), &read,
                   bytes.data() + end, pivot.data(), &pivot_read, &pivot_written,
                   pivot.data() + pivot.size(), /*reset=*/0,
                   /*flush=*/static_cast<UBool>(end == bytes.size()), &status);
    text.append(part.data(), written);
  }
  return text;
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

std::string DecodeInput(std::string bytes) {
  // ASCII is UTF-8 already, which saves a copy of a large level.
  std::string text =
      std::ranges::all_of(bytes, absl::ascii_isascii) ? std::move(bytes) : ToUtf8(bytes);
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

absl::Status CheckDecoded(std::string_view part) {
  if (part.find(kUndecodable) == std::string_view::npos &&
      part.find('\0') == std::string_view::npos) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError("this has bytes that are not UTF-8 text; save it as UTF-8");
}

std::string DecodeText(std::string bytes) {
  return absl::StrReplaceAll(DecodeInput(std::move(bytes)),
                             {{std::string(kUndecodable), "\uFFFD"}});
}

std::string PlaceInText(const std::string& file, std::string_view text, size_t offset) {
  return absl::StrCat(file, ":", 1 + std::ranges::count(text.substr(0, offset), '\n'));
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
