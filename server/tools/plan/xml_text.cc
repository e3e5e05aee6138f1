#include "server/tools/plan/xml_text.h"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

namespace enfilade {

std::string WithoutControls(std::string_view text) {
  std::string plain(text);
  const auto is_control = [](unsigned char letter) { return letter < ' ' && letter != '\n'; };
  std::ranges::replace_if(plain, is_control, ' ');
  return plain;
}

void AddXmlAttribute(pugi::xml_node element, const char* name, std::string_view value) {
  element.append_attribute(name) = WithoutControls(value).c_str();
}

std::string XmlToString(pugi::xml_node node, const char* indent) {
  std::ostringstream text;
  node.print(text, indent, pugi::format_indent | pugi::format_attribute_single_quote);
  return text.str();
}

std::string XmlEscaped(std::string_view text) {
  pugi::xml_document document;
  pugi::xml_node node = document.append_child(pugi::node_pcdata);
  node.set_value(WithoutControls(text).c_str());
  return XmlToString(node, "");
}

}  // namespace enfilade
