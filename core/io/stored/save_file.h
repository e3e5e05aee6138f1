// Saves: one checkpoint of a match, with all that is needed to load it.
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
  std::vector<std::string> warnings;  // Raised while the file was read.
};

// Writes the file whole or not at all. Returns the path that was used.
absl::StatusOr<std::string> WriteSave(const std::string& path, IfTaken if_taken,
                                      const Checkpoint& checkpoint, const Provenance& provenance);

// Errors call the file `name`.
absl::StatusOr<Save> ReadSave(const std::string& path, const std::string& name, Executor& executor);

}  // namespace enfilade
