// A Model, to and from the chunks that begin a recording or a save.
#pragma once

#include <memory>
#include <string>

#include "core/base/system/executor.h"
#include "core/io/stored/chunk_file.h"
#include "core/sim/model.h"
#include "enfilade/v1/stored_files.pb.h"

namespace enfilade {

// What a match was made from.
struct Provenance {
  std::string input;
  bool is_skirmish = false;  // Made for a bare level.
};

v1::StoredMatch StoreMatch(const Model& model, const Provenance& provenance);
v1::StoredLevel StoreLevel(const Level& level);

// A level whose bake cannot be read is baked again.
absl::StatusOr<std::shared_ptr<const Level>> RestoreLevel(const v1::StoredLevel& stored,
                                                          const Rules& rules, Executor& executor);

}  // namespace enfilade
