#include "server/cli/comparison_output.h"

#include <iostream>

#include "core/base/system/output_file.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/tools/html/comparison_page.h"
#include "server/tools/report/comparison.h"

namespace enfilade {

void ComparisonOutput::AddFlags(std::vector<Flag>& flags) {
  flags.push_back(
      {"--html", &html_path_, "Writes a report with plots and a map of deaths", "FILE"});
  flags.push_back(JsonFlag(&json_));
}

absl::Status ComparisonOutput::Write(const v1::CompareShard& matches,
                                     const v1::DeathAccounts& deaths) {
  const v1::CompareReport report = SummarizeComparison(matches);
  if (json_) {
    PrintJson(report, deaths);
  } else {
    std::cout << ComparisonText(report, deaths);
  }
  if (html_path_.empty()) return absl::OkStatus();
  return WriteWholeFile(html_path_, ComparisonPage(matches, report, deaths));
}

ExitCode ReportScriptErrors(const v1::CompareShard& matches) {
  ExitCode code = ExitCode::kSuccess;
  for (const v1::SeriesRecord& series : matches.series()) {
    for (const v1::SeriesError& error : ScriptErrorsOf(series)) {
      std::cerr << "error: " << series.input() << ": " << ScriptErrorText(error) << '\n';
      code = ExitCode::kCheckFailed;
    }
  }
  return code;
}

}  // namespace enfilade
