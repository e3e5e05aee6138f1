#include "core/defs/read/markup.h"

#include <algorithm>
#include <memory>
#include <set>

#include <absl/strings/ascii.h>

#include "core/base/ids.h"
#include "core/base/status.h"
#include "core/base/text.h"
#include "core/defs/read/markup_fields.h"
#include "core/defs/read/message_reader.h"
#include "core/defs/schema/patch.h"
#include "enfilade/v1/definitions.pb.h"

namespace enfilade {
namespace {

const std::vector<std::string>& MarkupKinds() {
  static const std::vector<std::string> kKinds = {
      "spawn",       "player_spawn", "zone",        "link",    "place",  "trigger",
      "patrol_path", "blocker",      "prop",        "foliage", "turret", "cover_point",
      "flee_point",  "firing_point", "action_pack", "pickup",  "door",   "objective"};
  return kKinds;
}

class MarkupMerger {
 public:
  MarkupMerger(std::span<const MarkupNode> nodes, v1::Scenario& scenario, Faults& faults)
      : fields_(nodes), scenario_(scenario), faults_(faults) {
    for (int i = 0; i < scenario.spawns_size(); ++i)
      written_spawns_.emplace(scenario.spawns(i).name(), i);
  }

  absl::Status Add(const MarkupNode& node) {
    if (std::ranges::count(MarkupKinds(), node.kind) == 0) {
      std::vector<std::string> kinds = MarkupKinds();
      kinds.insert(kinds.end(), {"ignore", "walkable", "block_movement_only", "block_sight_only"});
      return BadInput("%s: unknown kind %s%s", kMarkupKey, Quoted(node.kind),
                      Suggestion(node.kind, kinds));
    }
    const MessageField& section = *v1::Scenario::descriptor()->FindFieldByName(
        node.kind == "foliage" ? node.kind : node.kind + "s");
    if (node.kind != "player_spawn") {
      if (node.name.empty()) return BadInput("a %s needs a name", node.kind);
      if (!taken_.insert(FieldPath(section.name(), node.name)).second)
        return BadInput("another %s in the level has this name", node.kind);
    }
    const Slot slot = section.is_map() ? EntryFor(section, node) : ItemFor(section, node);
    ASSIGN_OR_RETURN(const DocumentNode document, fields_.Of(node, *slot.entry->GetDescriptor()));

    const std::string origin = OriginOfNode(node);
    if (slot.is_new) faults_.SetOrigin(slot.path, origin);
    const std::unique_ptr<Message> marked(slot.entry->New());
    PatchFromDocument(*marked, slot.path, document,
                      {.name = origin, .has_lines = false, .lies_beneath = !slot.is_new}, faults_);
    PatchBeneath(*slot.entry, *marked);
    return absl::OkStatus();
  }

 private:
  struct Slot {
    Message* entry;
    std::string path;
    bool is_new;
  };

  Slot EntryFor(const MessageField& section, const MarkupNode& node) {
    const auto [written, is_first] = written_entries_.try_emplace(&section);
    if (is_first) written->second = MutableEntries(scenario_, section);
    const std::string path = FieldPath(section.name(), node.name);
    const auto found = written->second.find(node.name);
    if (found != written->second.end()) return {found->second, path, false};
    return {&AddEntry(scenario_, section, node.name), path, true};
  }

  Slot ItemFor(const MessageField& section, const MarkupNode& node) {
    const auto found = written_spawns_.find(node.name);
    if (node.kind == "spawn" && found != written_spawns_.end())
      return {scenario_.mutable_spawns(found->second), ItemPath("spawns", found->second), false};
    const google::protobuf::Reflection& reflection = *v1::Scenario::GetReflection();
    const std::string path = ItemPath(section.name(), reflection.FieldSize(scenario_, &section));
    return {reflection.AddMessage(&scenario_, &section), path, true};
  }

  MarkupFields fields_;
  v1::Scenario& scenario_;
  Faults& faults_;
  std::map<std::string, int> written_spawns_;
  std::map<const MessageField*, std::map<std::string, Message*>> written_entries_;
  std::set<std::string> taken_;
};

void AddMarkedFactions(std::span<const MarkupNode> nodes, v1::Scenario& scenario) {
  std::set<std::string> names;
  for (const MarkupNode& node : nodes) {
    if (node.kind.ends_with("spawn") && node.fields.contains("faction"))
      names.emplace(absl::StripAsciiWhitespace(node.fields.at("faction")));
  }
  for (const std::string& name : names) {
    v1::Faction& faction = (*scenario.mutable_factions())[name];
    if (names.size() > kMaxFactions) continue;  // A later check refuses so many.
    for (auto enemy = names.upper_bound(name); enemy != names.end(); ++enemy)
      faction.mutable_hostile_to()->add_names(*enemy);
  }
}

}  // namespace

void AddMarkup(std::span<const MarkupNode> nodes, v1::Scenario& scenario, Faults& faults) {
  if (scenario.factions().empty()) AddMarkedFactions(nodes, scenario);
  MarkupMerger merger(nodes, scenario, faults);
  for (const MarkupNode& node : nodes) {
    if (node.kind.empty() || faults.full()) continue;
    const absl::Status status = merger.Add(node);
    if (!status.ok()) faults.AddLocated(MessageOf(Within(OriginOfNode(node), status)));
  }
}

}  // namespace enfilade
