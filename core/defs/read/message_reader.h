// Reads a document into any message, by reflection. It checks keys and types; validate.h checks
// values, once everything is merged.
#pragma once

#include <string>

#include "core/defs/read/document.h"
#include "core/defs/schema/faults.h"
#include "core/defs/schema/schema.h"

namespace enfilade {

struct DocumentSource {
  std::string name;  // A file, or a whole --set argument.
  bool has_lines = true;
  bool lies_beneath = false;  // If set, values that already have an origin keep it.
};

// Patches `target`, which lies at `path`, with `node`, and tells `faults` the origin of each value.
// Fields may be booleans, 32-bit integers, reals, strings and messages, lists of the last two, and
// maps from names to messages.
void PatchFromDocument(Message& target, const std::string& path, const DocumentNode& node,
                       const DocumentSource& source, Faults& faults);

// The map {key: value}.
DocumentNode MapOfOne(const std::string& key, DocumentNode value);

}  // namespace enfilade
