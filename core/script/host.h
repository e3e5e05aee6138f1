// All that a script can do to a match, or learn of it.
#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "core/base/random.h"

namespace google::protobuf {
class Value;
}

namespace enfilade {

namespace v1 {
class Command;
class Query;
}  // namespace v1

class ScriptHost {
 public:
  virtual ~ScriptHost() = default;

  // Checks the command, and carries it out at once.
  virtual absl::Status Apply(const v1::Command& command) = 0;

  virtual absl::Status Answer(const v1::Query& query, google::protobuf::Value& answer) = 0;

  // A script may give a name wherever a point is wanted.
  virtual absl::StatusOr<glm::dvec3> PointNamed(const std::string& name) = 0;

  virtual Random& dice() = 0;
};

}  // namespace enfilade
