#include "server/tools/html/death_tables.h"

#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "server/tools/html/markup.h"
#include "server/tools/report/death_account.h"

namespace enfilade {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

TableRows RowsOfTotals(const std::vector<DeathColumn>& columns) {
  TableRows rows = {{"deaths"}, {"from any cause"}, {"by enemies"}};
  for (const DeathColumn& column : columns) {
    rows[0].push_back(column.heading);
    rows[1].push_back(absl::StrCat(column.account->deaths()));
    rows[2].push_back(absl::StrCat(column.account->by_enemies()));
  }
  return rows;
}

void AddAspectColumn(const std::string& heading, const DeathAspect& aspect, TableRows& rows) {
  rows[0].push_back(heading);
  for (const DeathAspect::Answer& answer : aspect.answers) {
    const auto row = std::ranges::find(rows.begin() + 1, rows.end(), answer.name,
                                       [](const auto& cells) { return cells[0]; });
    row->push_back(absl::StrFormat("%.0f%%", 100 * answer.share));
  }
  if (aspect.mean) rows.back().push_back(absl::StrFormat("%.2f", *aspect.mean));
  for (std::vector<std::string>& row : rows) row.resize(rows[0].size());
}

}  // namespace

std::string DeathTables(const std::vector<DeathColumn>& columns) {
  if (columns.empty()) return "";
  // The account of them all together has every row, in order.
  v1::DeathAccount all;
  for (const DeathColumn& column : columns) AddAccount(*column.account, all);
  std::vector<TableRows> tables;
  for (const DeathAspect& aspect : AspectsOf(all)) {
    TableRows& rows = tables.emplace_back(1, std::vector<std::string>{aspect.label});
    for (const DeathAspect::Answer& answer : aspect.answers) rows.push_back({answer.name});
    if (aspect.mean) rows.push_back({"mean"});
  }
  for (const DeathColumn& column : columns) {
    const std::vector<DeathAspect> aspects = AspectsOf(*column.account);
    for (size_t i = 0; i < tables.size(); ++i)
      AddAspectColumn(column.heading, aspects[i], tables[i]);
  }

  std::string html = HtmlTable(RowsOfTotals(columns));
  if (all.by_enemies() == 0) tables.clear();
  for (const TableRows& rows : tables) html += HtmlTable(rows);
  return HtmlGrid(html);
}

}  // namespace enfilade
