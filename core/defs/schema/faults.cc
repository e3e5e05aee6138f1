#include "core/defs/schema/faults.h"

#include <utility>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "core/base/text.h"

namespace enfilade {

std::string FieldPath(const std::string& parent, std::string_view name) {
  return parent.empty() ? std::string(name) : parent + "." + std::string(name);
}

std::string ItemPath(const std::string& list, int index) {
  return absl::StrCat(list, "[", index, "]");
}

void Faults::SetOrigin(const std::string& path, std::string origin) {
  origins_[path] = std::move(origin);
}

void Faults::OfferOrigin(const std::string& path, std::string origin) {
  origins_.emplace(path, std::move(origin));
}

std::string Faults::OriginOf(std::string path) const {
  while (true) {
    if (const auto found = origins_.find(path); found != origins_.end()) return found->second;
    if (path.empty()) return "";
    const size_t last = path.find_last_of(".[");
    path.resize(last == std::string::npos ? 0 : last);
  }
}

void Faults::Add(const std::string& path, std::string_view cause) {
  AddLocated(OriginOf(path) + ": " + (path.empty() ? "" : path + ": ") + std::string(cause));
}

void Faults::AddUnknown(const std::string& path, std::string_view what, std::string_view name,
                        std::span<const std::string> names) {
  const std::string hint = full() ? "" : Suggestion(name, names);
  Add(path, "unknown " + std::string(what) + " " + Quoted(name) + hint);
}

void Faults::AddLocated(std::string message) {
  if (full()) {
    ++unshown_;
  } else {
    messages_.push_back(std::move(message));
  }
}

absl::Status Faults::status() const {
  if (messages_.empty()) return absl::OkStatus();
  std::string text = absl::StrJoin(messages_, "\n");
  if (unshown_ > 0) absl::StrAppend(&text, "\nand ", unshown_, " more");
  return absl::InvalidArgumentError(text);
}

std::string Quoted(std::string_view text) {
  constexpr size_t kLongest = 80;
  size_t shown = std::min({text.size(), text.find('\n'), kLongest});
  // Never cut a UTF-8 character in two.
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) --shown;
  return "'" + std::string(text.substr(0, shown)) + (shown < text.size() ? "...'" : "'");
}

}  // namespace enfilade
