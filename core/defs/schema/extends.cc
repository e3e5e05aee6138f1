#include "core/defs/schema/extends.h"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>

#include "core/defs/schema/patch.h"

namespace enfilade {
namespace {

constexpr size_t kMostInheritedBytes = 16 << 20;

void ReportExtendsCycle(const std::string& section, std::vector<std::string> chain,
                        Faults& faults) {
  chain.erase(chain.begin(), std::ranges::find(chain, chain.back()));
  const bool itself = chain.size() == 2;
  faults.Add(FieldPath(FieldPath(section, chain.front()), "extends"),
             "these entries extend each other in a cycle: " + absl::StrJoin(chain, " -> ") +
                 (itself ? "; to change an entry, define it again without 'extends'" : ""));
}

void ResolveSection(Message& root, const MessageField& section, const MessageField& extends,
                    size_t& copied_bytes, Faults& faults) {
  const std::map<std::string, Message*> entries = MutableEntries(root, section);
  for (const auto& [name, first] : entries) {
    // Climb to an entry that is resolved already, taking each link off on the way.
    const google::protobuf::Reflection& reflection = *first->GetReflection();
    std::vector<std::string> chain = {name};
    std::set<std::string> visited = {name};
    for (Message* entry = first; reflection.HasField(*entry, &extends);) {
      chain.push_back(reflection.GetString(*entry, &extends));
      reflection.ClearField(entry, &extends);
      if (!visited.insert(chain.back()).second) ReportExtendsCycle(section.name(), chain, faults);
      entry = entries.at(chain.back());
    }
    for (size_t i = chain.size() - 1; i > 0; --i) {
      copied_bytes += entries.at(chain[i])->ByteSizeLong();
      if (copied_bytes > kMostInheritedBytes) {
        return faults.Add(FieldPath(section.name(), chain[i - 1]),
                          "'extends' copies more than 16 MB of values in all, which is the limit");
      }
      PatchBeneath(*entries.at(chain[i - 1]), *entries.at(chain[i]));
    }
  }
}

}  // namespace

void ResolveExtends(Message& root, Faults& faults) {
  size_t copied_bytes = 0;
  for (const MessageField* section : SetFields(root)) {
    if (!section->is_map()) continue;
    const MessageType& entry_type = *section->message_type()->map_value()->message_type();
    if (const MessageField* extends = entry_type.FindFieldByName("extends")) {
      ResolveSection(root, *section, *extends, copied_bytes, faults);
    }
  }
}

}  // namespace enfilade
