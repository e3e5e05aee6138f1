#include "server/cli/console.h"

#include <cstdio>
#include <iostream>
#include <memory>
#include <system_error>

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "core/base/status.h"
#include "core/sim/event_messages.h"
#include "server/ops/log.h"

namespace enfilade {

std::string ToJson(const google::protobuf::Message& message) {
  namespace protobuf = google::protobuf;
  // By way of deterministic bytes, so that a map's keys come out sorted.
  const std::string bytes = StableBytes(message);
  static const std::unique_ptr<protobuf::util::TypeResolver> kTypes(
      protobuf::util::NewTypeResolverForDescriptorPool("types",
                                                       protobuf::DescriptorPool::generated_pool()));
  protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  protobuf::util::BinaryToJsonString(kTypes.get(), "types/" + message.GetTypeName(), bytes, &json,
                                     options);
  return json;
}

void PrintJson(const google::protobuf::Message& message) {
  std::cout << ToJson(message) << '\n';
  FlushStandardOutput().IgnoreError();  // A failure is reported as the program ends.
}

void PrintJson(const google::protobuf::Message& first, const google::protobuf::Message& second) {
  std::string json = ToJson(first);
  json.back() = ',';
  std::cout << json << ToJson(second).substr(1) << '\n';
  FlushStandardOutput().IgnoreError();
}

absl::Status FlushStandardOutput() {
  // The stream remembers that it failed, but not why.
  static int cause = 0;
  std::fflush(stdout);
  if (cause == 0 && std::ferror(stdout) != 0) cause = errno != 0 ? errno : EIO;
  if (cause == 0) return absl::OkStatus();
  return BadInput("cannot write standard output: %s", std::generic_category().message(cause));
}

void PrintWarning(const std::string& warning) {
  if (LogIsJson()) return LogWarning(warning);
  std::cerr << "warning: " << warning << '\n';
}

void WarnIfRenamed(const std::string& wanted, const std::string& written) {
  if (written != wanted) PrintWarning(wanted + " was taken meanwhile, so this one is " + written);
}

}  // namespace enfilade
