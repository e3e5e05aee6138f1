// Saves: one moment of a match, with all that it needs.
#pragma once

#include <string>
#include <vector>

#include "core/io/stored/checkpoint.h"
#include "core/io/stored/file_claim.h"
#include "core/io/stored/stored_model.h"

namespace enfilade {

struct Save {
  Checkpoint checkpoint;
  Provenance provenance;
  std::vector<std::string> warnings;  // From reading it.
};

// Whole or not at all. Returns the path that it took.
absl::StatusOr<std::string> WriteSave(const std::string& path, IfTaken if_taken,
                                      const Checkpoint& checkpoint, const Provenance& provenance);

// Errors call the file `name`.
absl::StatusOr<Save> ReadSave(const std::string& path, const std::string& name, Executor& executor);

}  // namespace enfilade
