#include "server/cli/comparison_output.h"

#include <iostream>

#include "core/base/status.h"
#include "server/cli/console.h"
#include "server/cli/input_flags.h"
#include "server/html/comparison_page.h"
#include "server/report/comparison.h"

namespace enfilade {

void ComparisonOutput::AddFlags(std::vector<Flag>& flags) {
  flags.push_back(
      {"--html", &html_path_, "Writes a report with plots and a map of deaths", "FILE"});
  flags.push_back(JsonFlag(&json_));
}

absl::Status ComparisonOutput::Open() {
  if (html_path_.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(InputFlags().CheckOutput(html_path_));
  ASSIGN_OR_RETURN(html_, OutputFile::Open(html_path_));
  return absl::OkStatus();
}

absl::Status ComparisonOutput::Write(const v1::CompareShard& matches) {
  const v1::CompareReport report = SummarizeComparison(matches);
  if (json_) {
    PrintJson(report);
  } else {
    std::cout << ComparisonText(report);
  }
  if (!html_) return absl::OkStatus();
  html_->Write(ComparisonPage(matches, report));
  return html_->Commit();
}

}  // namespace enfilade
