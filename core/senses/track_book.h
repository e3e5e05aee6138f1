// Which body each of a faction's tracks stands for. Only the senses may look it up.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/agent/percept.h"
#include "core/base/fields.h"
#include "core/base/ids.h"

namespace enfilade {

struct TrackEntry {
  uint32_t generation = 0;
  Track track = kNoTrack;
  ENFILADE_FIELDS(TrackEntry, (1, generation), (2, track));
};

struct TrackBook {
  Track last_issued = kNoTrack;
  std::vector<TrackEntry> entries;  // By slot.
  ENFILADE_FIELDS(TrackBook, (1, last_issued), (2, entries));

  Track Find(BodyId body) const {
    if (body.slot >= entries.size()) return kNoTrack;
    return entries[body.slot].generation == body.generation ? entries[body.slot].track : kNoTrack;
  }

  Track FindOrIssue(BodyId body);

  // For explanations, which show a belief beside the truth.
  std::optional<BodyId> BodyOf(Track track) const;
};

}  // namespace enfilade
