#include "core/script/lua/pattern_cost.h"

#include <array>
#include <optional>

#include <absl/strings/ascii.h>

namespace enfilade {
namespace {

// Whether the character fits what follows a %, such as the d of %d.
bool FitsEscape(unsigned char letter, unsigned char escape) {
  const bool wanted = !absl::ascii_isupper(escape);
  switch (absl::ascii_tolower(escape)) {
    case 'a':
      return absl::ascii_isalpha(letter) == wanted;
    case 'c':
      return absl::ascii_iscntrl(letter) == wanted;
    case 'd':
      return absl::ascii_isdigit(letter) == wanted;
    case 'g':
      return absl::ascii_isgraph(letter) == wanted;
    case 'l':
      return absl::ascii_islower(letter) == wanted;
    case 'p':
      return absl::ascii_ispunct(letter) == wanted;
    case 's':
      return absl::ascii_isspace(letter) == wanted;
    case 'u':
      return absl::ascii_isupper(letter) == wanted;
    case 'w':
      return absl::ascii_isalnum(letter) == wanted;
    case 'x':
      return absl::ascii_isxdigit(letter) == wanted;
    case 'z':
      return (letter == 0) == wanted;
    default:
      return letter == escape;
  }
}

// `set` is what stands between the brackets.
bool FitsSet(unsigned char letter, std::string_view set) {
  const bool wanted = !set.starts_with('^');
  const auto at = [&](size_t index) -> unsigned char {
    return index < set.size() ? set[index] : ']';
  };
  for (size_t i = wanted ? 0 : 1; i < set.size(); ++i) {
    if (at(i) == '%') {
      if (FitsEscape(letter, at(++i))) return wanted;
    } else if (at(i + 1) == '-' && i + 2 < set.size()) {
      if (at(i) <= letter && letter <= at(i + 2)) return wanted;
      i += 2;
    } else if (at(i) == letter) {
      return wanted;
    }
  }
  return !wanted;
}

// Tries the same things in the same order as Lua's matcher. An "item" is the part of a pattern that
// stands for one character.
class PatternRehearsal {
 public:
  PatternRehearsal(std::string_view text, int64_t most_steps)
      : text_(text), most_steps_(most_steps) {}

  int64_t Search(const PatternSearch& search) {
    const bool anchored = search.can_anchor && search.pattern.starts_with('^');
    const std::string_view pattern = search.pattern.substr(anchored ? 1 : 0);
    End last_end;
    int64_t matches = 0;
    for (size_t at = search.start; at <= text_.size() && matches < search.most_matches;) {
      capture_count_ = 0;
      const End end = Match(at, pattern, 0);
      if (anchored || Stopped()) break;
      if (end && end != last_end) {
        ++matches;
        last_end = end;
        at = *end;
      } else {
        ++at;
      }
    }
    return steps_;
  }

 private:
  // Where a match ends in the text, or nothing if there is none.
  using End = std::optional<size_t>;

  struct Capture {
    size_t begin = 0;
    End end;  // Nothing while it is open.
    bool is_position = false;
  };

  // Lua's own limits.
  static constexpr int kDeepest = 200;
  static constexpr size_t kMostCaptures = 32;

  bool Stopped() const { return is_malformed_ || steps_ > most_steps_; }

  End Malformed() {
    is_malformed_ = true;
    return std::nullopt;
  }

  End Match(size_t at, std::string_view pattern, int depth) {
    if (depth > kDeepest) return Malformed();
    for (++steps_; !Stopped(); ++steps_) {
      if (pattern.empty()) return at;
      if (pattern == "$") return at == text_.size() ? End(at) : std::nullopt;
      if (pattern[0] == '(') return OpenCapture(at, pattern.substr(1), depth + 1);
      if (pattern[0] == ')') return CloseCapture(at, pattern.substr(1), depth + 1);
      if (IsSpecialEscape(pattern)) {
        const End end = MatchSpecialEscape(at, pattern);
        if (!end) break;
        at = *end;
        continue;
      }
      const std::string_view item = TakeItem(pattern);
      const char repeat = pattern.empty() ? '\0' : pattern[0];
      const bool may_be_absent = repeat == '*' || repeat == '-' || repeat == '?';
      if (may_be_absent || repeat == '+') pattern.remove_prefix(1);
      if (!Fits(at, item)) {
        if (!may_be_absent) break;
      } else if (repeat == '*' || repeat == '+') {
        return MatchLongest(repeat == '+' ? at + 1 : at, item, pattern, depth + 1);
      } else if (repeat == '-') {
        return MatchShortest(at, item, pattern, depth + 1);
      } else if (repeat != '?') {
        ++at;
      } else if (const End end = Match(at + 1, pattern, depth + 1)) {
        return end;
      }
    }
    return std::nullopt;
  }

  // Empty if the pattern is malformed.
  std::string_view TakeItem(std::string_view& pattern) {
    size_t last = pattern[0] == '%' ? 1 : 0;
    if (pattern[0] == '[') {
      // The first character of a set is one of its members, even if it is a ].
      last = pattern.starts_with("[^") ? 2 : 1;
      const size_t first = last;
      while (last < pattern.size() && (last == first || pattern[last] != ']'))
        last += pattern[last] == '%' ? 2 : 1;
      steps_ += static_cast<int64_t>(last / 4);
    }
    if (last >= pattern.size()) {
      Malformed();
      return {};
    }
    const std::string_view item = pattern.substr(0, last + 1);
    pattern.remove_prefix(item.size());
    return item;
  }

  bool LetterFits(char letter, std::string_view item) {
    steps_ += 1 + std::ssize(item) / 4;
    if (item.size() < 2) return item == "." || item.starts_with(letter);
    return item[0] == '%' ? FitsEscape(letter, item[1])
                          : FitsSet(letter, item.substr(1, item.size() - 2));
  }

  bool Fits(size_t at, std::string_view item) {
    return !Stopped() && at < text_.size() && LetterFits(text_[at], item);
  }

  End MatchLongest(size_t at, std::string_view item, std::string_view rest, int depth) {
    size_t furthest = at;
    while (Fits(furthest, item)) ++furthest;
    for (;; --furthest) {
      const End end = Match(furthest, rest, depth);
      if (end || furthest == at || Stopped()) return end;
    }
  }

  End MatchShortest(size_t at, std::string_view item, std::string_view rest, int depth) {
    for (;; ++at) {
      const End end = Match(at, rest, depth);
      if (end || !Fits(at, item)) return end;
    }
  }

  End OpenCapture(size_t at, std::string_view rest, int depth) {
    if (capture_count_ == kMostCaptures) return Malformed();
    const bool is_position = rest.starts_with(')');
    captures_[capture_count_++] = {at, is_position ? End(at) : std::nullopt, is_position};
    const End end = Match(at, rest.substr(is_position ? 1 : 0), depth);
    if (!end) --capture_count_;
    return end;
  }

  End CloseCapture(size_t at, std::string_view rest, int depth) {
    size_t count = capture_count_;
    while (count > 0 && captures_[count - 1].end) --count;
    if (count == 0) return Malformed();
    captures_[count - 1].end = at;
    const End end = Match(at, rest, depth);
    if (!end) captures_[count - 1].end.reset();
    return end;
  }

  static bool IsSpecialEscape(std::string_view pattern) {
    return pattern.size() > 1 && pattern[0] == '%' &&
           (pattern[1] == 'b' || pattern[1] == 'f' || absl::ascii_isdigit(pattern[1]));
  }

  // Takes a %b, a %f or a reference to a capture off the front of the pattern.
  End MatchSpecialEscape(size_t at, std::string_view& pattern) {
    const char kind = pattern[1];
    pattern.remove_prefix(2);
    if (kind == 'b') return MatchBalanced(at, pattern);
    if (kind != 'f') return MatchCaptured(at, kind - '1');
    if (!pattern.starts_with('[')) return Malformed();
    const std::string_view set = TakeItem(pattern);
    const bool is_frontier = !LetterFits(at == 0 ? '\0' : text_[at - 1], set) &&
                             LetterFits(at == text_.size() ? '\0' : text_[at], set);
    return is_frontier ? End(at) : std::nullopt;
  }

  End MatchBalanced(size_t at, std::string_view& pattern) {
    if (pattern.size() < 2) return Malformed();
    const char opening = pattern[0];
    const char closing = pattern[1];
    pattern.remove_prefix(2);
    if (!text_.substr(at).starts_with(opening)) return std::nullopt;
    for (int open = 1; ++at < text_.size(); ++steps_) {
      if (text_[at] != closing) {
        open += text_[at] == opening ? 1 : 0;
      } else if (--open == 0) {
        return at + 1;
      }
    }
    return std::nullopt;
  }

  End MatchCaptured(size_t at, int index) {
    if (index < 0 || index >= capture_count_) return Malformed();
    const Capture& capture = captures_[index];
    if (!capture.end) return Malformed();
    const std::string_view wanted = text_.substr(capture.begin, *capture.end - capture.begin);
    steps_ += std::ssize(wanted) / 16;
    if (capture.is_position || !text_.substr(at).starts_with(wanted)) return std::nullopt;
    return at + wanted.size();
  }

  const std::string_view text_;
  const int64_t most_steps_;
  int64_t steps_ = 0;
  bool is_malformed_ = false;
  std::array<Capture, kMostCaptures> captures_;
  size_t capture_count_ = 0;
};

}  // namespace

int64_t CountPatternSteps(const PatternSearch& search, int64_t most_steps) {
  return PatternRehearsal(search.text, most_steps).Search(search);
}

}  // namespace enfilade
