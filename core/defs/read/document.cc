#include "core/defs/read/document.h"

#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_map>
#include <utility>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/schema/faults.h"

namespace enfilade {
namespace {

// Builds the tree from the parser's events. Unlike YAML::Load, this sees repeated keys and can
// stop at a limit. The parser's only way to be stopped is an exception.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}

  DocumentNode TakeRoot() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Finish(Begin(Kind::kNothing, mark, anchor));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (value.find(kUndecodable) != std::string::npos) RefuseUndecodable(mark);
    Unfinished scalar = Begin(Kind::kScalar, mark, anchor);
    scalar.node.text = value;
    scalar.values += value.size() / 64;
    Finish(std::move(scalar));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) Refuse(mark, "an alias lies inside its own anchor");
    aliased_values_ += found->second.values;
    if (aliased_values_ > kMaxAliasedValues) {
      Refuse(mark, absl::StrFormat("aliases expand to more than %d values", kMaxAliasedValues));
    }
    CheckNesting(mark, found->second.depth);
    Attach(found->second, mark);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(Kind::kList, mark, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(Kind::kMap, mark, anchor);
  }

  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  using Kind = DocumentNode::Kind;

  struct Finished {
    std::shared_ptr<const DocumentNode> node;
    size_t values;
    int depth;
  };

  struct Unfinished {
    DocumentNode node;
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    size_t values = 1;
    int depth = 0;
    bool has_key = false;  // The last child awaits its value.
    std::unordered_map<std::string, int> key_lines;
  };

  [[noreturn]] static void Refuse(const YAML::Mark& mark, const std::string& cause) {
    throw YAML::Exception(mark, cause);
  }

  // A value may run over several lines, so the error is for the one that has the bytes.
  [[noreturn]] void RefuseUndecodable(YAML::Mark mark) const {
    const size_t at = text_.find(kUndecodable, mark.pos);
    if (at != std::string_view::npos)
      mark.line = static_cast<int>(std::ranges::count(text_.substr(0, at), '\n'));
    Refuse(mark, MessageOf(CheckDecoded(kUndecodable)));
  }

  static Unfinished Begin(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    return {.node = {.kind = kind, .line = mark.line + 1}, .mark = mark, .anchor = anchor};
  }

  void CheckNesting(const YAML::Mark& mark, int more) const {
    if (open_.size() + more <= kMaxNesting) return;
    Refuse(mark, absl::StrFormat("more than %d levels of nesting", kMaxNesting));
  }

  void Open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    CheckNesting(mark, 1);
    open_.push_back(Begin(kind, mark, anchor));
  }

  void Close() {
    Unfinished closed = std::move(open_.back());
    open_.pop_back();
    ++closed.depth;
    if (closed.key_lines.contains("<<")) ExpandMergeKey(closed);
    Finish(std::move(closed));
  }

  // `<<: *base` adds the keys of one map, or of a list of maps, that are not there yet.
  static void ExpandMergeKey(Unfinished& map) {
    std::vector<DocumentNode::Child>& children = map.node.children;
    const auto merge = std::ranges::find(children, "<<", &DocumentNode::Child::key);
    const bool several = merge->value->kind == Kind::kList;
    const std::vector sources = several ? merge->value->children : std::vector{*merge};
    children.erase(merge);
    for (const DocumentNode::Child& source : sources) {
      if (source.value->kind != Kind::kMap) Refuse(map.mark, "'<<' takes a map or a list of maps");
      for (const DocumentNode::Child& child : source.value->children) {
        if (map.key_lines.emplace(child.key, child.line).second) children.push_back(child);
      }
    }
  }

  void Finish(Unfinished value) {
    const Finished finished{std::make_shared<DocumentNode>(std::move(value.node)), value.values,
                            value.depth};
    if (value.anchor != YAML::NullAnchor) anchors_[value.anchor] = finished;
    Attach(finished, value.mark);
  }

  void Attach(const Finished& value, const YAML::Mark& mark) {
    if (open_.empty()) {
      root_ = *value.node;
      return;
    }
    Unfinished& parent = open_.back();
    parent.values += value.values;
    parent.depth = std::max(parent.depth, value.depth);
    if (parent.node.kind == Kind::kList) {
      parent.node.children.push_back({"", mark.line + 1, value.node});
    } else if (std::exchange(parent.has_key, !parent.has_key)) {
      parent.node.children.back().value = value.node;
    } else {
      AddKey(parent, *value.node, mark);
    }
  }

  static void AddKey(Unfinished& map, const DocumentNode& key, const YAML::Mark& mark) {
    if (key.kind != Kind::kScalar) Refuse(mark, "a key must be a name");
    const auto [first, is_new] = map.key_lines.emplace(key.text, mark.line + 1);
    if (!is_new) {
      Refuse(mark, absl::StrFormat("the key '%s' is repeated; it is also on line %d", key.text,
                                   first->second));
    }
    map.node.children.push_back({key.text, mark.line + 1, nullptr});
  }

  std::string_view text_;
  std::vector<Unfinished> open_;
  std::map<YAML::anchor_t, Finished> anchors_;
  size_t aliased_values_ = 0;
  DocumentNode root_;
};

// The parser reads ahead to the end of a bracket before it reports the start, so a flood of
// brackets would use up memory before TreeBuilder could count them.
absl::Status ScreenYamlText(const std::string& text, const std::string& file) {
  constexpr int kFlood = 10'000;
  int line = 1;
  int brackets = 0;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') brackets = std::max(0, brackets - 1);
    if (letter == '\0')
      return BadInput("%s:%d: this is not a text file; save it as UTF-8", file, line);
    if (brackets > kFlood) {
      return BadInput("%s:%d: more than %d levels of nesting", file, line, kMaxNesting);
    }
  }
  return absl::OkStatus();
}

// The parser's messages do not help with characters that cannot be seen, and it may notice one only
// some lines later. Otherwise its message stands, with the text of the line.
absl::Status ExplainSyntaxError(const YAML::ParserException& error, const std::string& text,
                                const std::string& file) {
  const int last = std::max(1, error.mark.line + 1);
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; number <= last && std::getline(lines, line); ++number) {
    const std::string code = line.substr(0, line.find('#'));
    RETURN_IF_ERROR(Within(absl::StrFormat("%s:%d", file, number), CheckDecoded(code)));
    const size_t indent = code.find_first_not_of(" \t");
    if (indent != std::string::npos && code.find('\t') < indent) {
      return BadInput("%s:%d: YAML is indented with spaces, and this line has a tab", file, number);
    }
    if (code.starts_with("\u00A0") || code.find(":\u00A0") != std::string::npos ||
        code.find(" \u00A0") != std::string::npos) {
      return BadInput("%s:%d: this line has a no-break space; type a plain one", file, number);
    }
  }
  line = DecodeText(line.erase(0, line.find_first_not_of(' ')));
  return BadInput("%s:%d: %s%s", file, last, error.msg, line.empty() ? "" : ", at " + Quoted(line));
}

}  // namespace

const DocumentNode* DocumentNode::Find(std::string_view key) const {
  if (kind != Kind::kMap) return nullptr;
  const auto found = std::ranges::find(children, key, &Child::key);
  return found == children.end() ? nullptr : found->value.get();
}

absl::StatusOr<DocumentNode> ParseYaml(const std::string& text, const std::string& file) {
  RETURN_IF_ERROR(ScreenYamlText(text, file));
  std::istringstream stream(text);
  try {
    YAML::Parser parser(stream);
    TreeBuilder first(text);
    TreeBuilder second(text);
    parser.HandleNextDocument(first);
    parser.HandleNextDocument(second);
    if (const DocumentNode extra = second.TakeRoot(); extra.kind != DocumentNode::Kind::kNothing) {
      return BadInput("%s:%d: a second document begins here; a file holds one", file, extra.line);
    }
    return first.TakeRoot();
  } catch (const YAML::ParserException& error) {
    return ExplainSyntaxError(error, text, file);
  } catch (const YAML::Exception& error) {
    return BadInput("%s:%d: %s", file, error.mark.line + 1, error.msg);
  }
}

}  // namespace enfilade
