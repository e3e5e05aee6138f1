// What the writers of SVG, HTML and JUnit share in their use of pugixml.
#pragma once

#include <string>
#include <string_view>

namespace pugi {
class xml_node;
}

namespace enfilade {

// With spaces in place of the control characters that XML has no way to write.
std::string WithoutControls(std::string_view text);

void AddXmlAttribute(pugi::xml_node element, const char* name, std::string_view value);

// An element to a line, each level set in by `indent`.
std::string XmlToString(pugi::xml_node node, const char* indent);

// Text as it may stand between tags, in XML or HTML.
std::string XmlEscaped(std::string_view text);

}  // namespace enfilade
