#include <string>

#include "core/base/text.h"
#include "core/defs/read/damage_table.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/targets/small_match.h"

namespace enfilade {

bool FuzzScenario(std::string_view bytes) {
  absl::StatusOr<Definitions> loaded = LoadOverLeastContent(std::string(bytes));
  if (!loaded.ok()) return false;
  // The bake is left out: points are found on a level that is there already.
  const std::shared_ptr<const Level>& level = SmallModel()->level;
  if (loaded->rules.blockers.empty()) loaded->rules.blocker_boxes = level->blocker_boxes();
  BuildModel(std::move(loaded->rules), level).IgnoreError();
  return true;
}

bool FuzzDamageTable(std::string_view bytes) {
  DamageTable table;
  return MergeDamageTable(table, DecodeText(std::string(bytes)), "fuzzed.csv",
                          {"pistol-a", "rifle-b", "shotgun"})
      .ok();
}

}  // namespace enfilade
