#include "core/defs/read/script_text.h"

#include <algorithm>
#include <string_view>

#include "core/base/status.h"
#include "core/base/text.h"

namespace enfilade {
namespace {

// The length of the [[long]] or [==[long]==] bracket that `text` begins with, or 0 if none.
size_t LongBracketLength(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closer = "]" + std::string(second - 1, '=') + "]";
  const size_t end = text.find(closer, second);
  return end == std::string_view::npos ? text.size() : end + closer.size();
}

size_t LuaCommentLength(std::string_view text) {
  const size_t block = LongBracketLength(text.substr(2));
  return block > 0 ? 2 + block : std::min(text.size(), text.find('\n'));
}

// The length of the string literal that `text` begins with, or else 1. A string may hold "--".
size_t LuaCodeLength(std::string_view text) {
  if (text[0] != '"' && text[0] != '\'') return std::max<size_t>(1, LongBracketLength(text));
  size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return std::min(text.size(), at + 1);
}

// The text with spaces in place of its comments, so that all else stays where it is.
std::string WithoutLuaComments(std::string text) {
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    const bool is_comment = rest.starts_with("--");
    const size_t length = is_comment ? LuaCommentLength(rest) : LuaCodeLength(rest);
    if (is_comment) std::fill_n(&text[at], length, ' ');
    at += length;
  }
  return text;
}

}  // namespace

absl::StatusOr<std::string> CheckedScriptText(const std::string& text, const std::string& file) {
  const std::string code = WithoutLuaComments(text);
  if (const absl::Status status = CheckDecoded(code); !status.ok()) {
    const size_t at = std::min(code.find(kUndecodable), code.find('\0'));
    return Within(PlaceInText(file, text, at), status);
  }
  return DecodeText(text);
}

}  // namespace enfilade
