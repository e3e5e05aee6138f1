// Saves: one moment of a match, with all that it needs.
#pragma once

#include <string>
#include <vector>

#include "core/sim/moment.h"
#include "server/store/stored_model.h"

namespace enfilade {

struct Save {
  Moment moment;
  Provenance provenance;
  std::vector<std::string> warnings;  // From reading it.
};

// Whole or not at all. It replaces a save, and no other kind of file.
absl::Status WriteSave(const std::string& path, const Moment& moment, const Provenance& provenance);

// Errors call the file `name`.
absl::StatusOr<Save> ReadSave(const std::string& path, const std::string& name, Executor& executor);

// Fails if `path` holds anything but a file of that kind.
absl::Status CheckMayOverwrite(const std::string& path, FileKind kind);

}  // namespace enfilade
