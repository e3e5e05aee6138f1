#include "core/senses/track_book.h"

#include <algorithm>

namespace enfilade {

Track TrackBook::FindOrIssue(BodyId body) {
  if (const Track known = Find(body); known != kNoTrack) return known;
  if (body.slot >= entries.size()) entries.resize(body.slot + 1);
  entries[body.slot] = {body.generation, ++last_issued};
  return last_issued;
}

std::optional<BodyId> TrackBook::BodyOf(Track track) const {
  const auto found = std::ranges::find(entries, track, &TrackEntry::track);
  if (track == kNoTrack || found == entries.end()) return std::nullopt;
  return BodyId{static_cast<Slot>(found - entries.begin()), found->generation};
}

}  // namespace enfilade
