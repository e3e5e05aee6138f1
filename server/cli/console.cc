#include "server/cli/console.h"

#include <iostream>

#include <google/protobuf/util/json_util.h>

namespace enfilade {

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(message, &json, options);
  return json;
}

void PrintJson(const google::protobuf::Message& message) {
  std::cout << ToJson(message) << '\n' << std::flush;
}

void PrintWarning(const std::string& warning) { std::cerr << "warning: " << warning << '\n'; }

}  // namespace enfilade
