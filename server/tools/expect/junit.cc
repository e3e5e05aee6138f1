#include "server/tools/expect/junit.h"

#include <algorithm>

#include <pugixml.hpp>

#include "server/tools/expect/clause_text.h"
#include "server/tools/plan/xml_text.h"

namespace enfilade {
namespace {

void AddTestCase(const v1::ScenarioResult& scenario, const v1::ClauseResult& clause,
                 pugi::xml_node suite) {
  pugi::xml_node test = suite.append_child("testcase");
  AddXmlAttribute(test, "classname", scenario.input());
  AddXmlAttribute(test, "name", clause.name());
  const std::string tally = TallyText(clause, scenario.seeds());
  const pugi::xml_node detail = test.append_child(clause.passed() ? "system-out" : "failure");
  if (!clause.passed()) AddXmlAttribute(detail, "message", tally);
  detail.text() = WithoutControls(clause.passed() ? tally : FailureText(clause)).c_str();
}

}  // namespace

std::string JUnitXml(const v1::TestReport& report) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  AddXmlAttribute(declaration, "version", "1.0");
  AddXmlAttribute(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  AddXmlAttribute(suites, "name", "enfilade");
  for (const v1::ScenarioResult& scenario : report.scenarios()) {
    pugi::xml_node suite = suites.append_child("testsuite");
    AddXmlAttribute(suite, "name", scenario.input());
    suite.append_attribute("tests") = scenario.clauses_size();
    suite.append_attribute("failures") =
        std::ranges::count(scenario.clauses(), false, &v1::ClauseResult::passed);
    suite.append_attribute("errors") = 0;
    for (const v1::ClauseResult& clause : scenario.clauses()) AddTestCase(scenario, clause, suite);
  }
  return XmlToString(document, "  ");
}

}  // namespace enfilade
