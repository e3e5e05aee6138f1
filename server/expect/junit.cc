#include "server/expect/junit.h"

#include <algorithm>

#include <absl/strings/str_format.h>

#include "server/expect/clause_text.h"
#include "server/plan/svg_canvas.h"

namespace enfilade {

std::string JUnitXml(const v1::TestReport& report) {
  std::string xml = "<?xml version='1.0' encoding='UTF-8'?>\n<testsuites name='enfilade'>\n";
  for (const v1::ScenarioResult& scenario : report.scenarios()) {
    const std::string suite = XmlEscaped(scenario.input());
    const auto failures = std::ranges::count(scenario.clauses(), false, &v1::ClauseResult::passed);
    absl::StrAppendFormat(&xml, "  <testsuite name='%s' tests='%d' failures='%d' errors='0'>\n",
                          suite, scenario.clauses_size(), failures);
    for (const v1::ClauseResult& clause : scenario.clauses()) {
      const std::string tally = XmlEscaped(TallyText(clause, scenario.seeds()));
      absl::StrAppendFormat(&xml, "    <testcase classname='%s' name='%s'>\n", suite,
                            XmlEscaped(clause.name()));
      if (clause.passed()) {
        absl::StrAppendFormat(&xml, "      <system-out>%s</system-out>\n", tally);
      } else {
        absl::StrAppendFormat(&xml, "      <failure message='%s'>%s</failure>\n", tally,
                              XmlEscaped(FailureText(clause)));
      }
      xml += "    </testcase>\n";
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace enfilade
