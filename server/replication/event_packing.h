// Shots and damage as the records of CompactEffects.
#pragma once

#include "server/replication/encode.h"

namespace enfilade {

// `place` counts the snapshot's events before this one. Returns false, and writes nothing, if the
// event is of another kind or names someone who is not in the scene.
bool PackEvent(const FrameEvent& event, Redaction redaction, int place, const Scene& scene,
               SnapshotParts& parts);

}  // namespace enfilade
