#include "server/tools/report/trace.h"

#include <vector>

#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>

#include "core/sim/model.h"
#include "core/sim/state.h"

namespace enfilade {
namespace {

std::string CsvCell(std::string_view text) {
  std::string cell(text);
  // A player chooses its name, and a spreadsheet would run one that looks like a formula.
  if (cell.find_first_of("=+-@\t\r") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  return '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
}

}  // namespace

std::string TraceRows(const Model& model, const State& state) {
  std::vector<CharacterView> characters;
  ViewCharacters(model, state, characters);
  std::string rows;
  for (const CharacterView& one : characters) {
    if (!one.alive) continue;
    const glm::dvec3 at = glm::dvec3(one.position) + model.level->mesh().origin;
    absl::StrAppendFormat(&rows, "%d,%s,%s,%.3f,%.3f,%.3f,%.2f,%d,%s,%s\n", state.tick,
                          CsvCell(one.name), CsvCell(model.rules.factions[one.faction].name), at.x,
                          at.y, at.z, one.facing_degrees, one.health,
                          std::string(NameOf(one.stance)), std::string(one.skill));
  }
  return rows;
}

}  // namespace enfilade
