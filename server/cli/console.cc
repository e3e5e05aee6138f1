#include "server/cli/console.h"

#include <iostream>
#include <memory>

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver_util.h>

#include "server/ops/log.h"

namespace enfilade {

std::string ToJson(const google::protobuf::Message& message) {
  namespace protobuf = google::protobuf;
  // By way of deterministic bytes, so that a map's keys come out sorted.
  std::string bytes;
  {
    protobuf::io::StringOutputStream sink(&bytes);
    protobuf::io::CodedOutputStream stream(&sink);
    stream.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&stream);
  }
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
  std::cout << ToJson(message) << '\n' << std::flush;
}

void PrintWarning(const std::string& warning) {
  if (LogIsJson()) return LogWarning(warning);
  std::cerr << "warning: " << warning << '\n';
}

}  // namespace enfilade
