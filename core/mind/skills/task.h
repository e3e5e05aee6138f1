// Carries out tasks and action packs, for the skills that do as they are told.
#pragma once

#include "core/mind/state/orders.h"

namespace enfilade {

struct MutableSoldier;

// One thought's work on the soldier's task, which must be running. It can be taken up again after
// any break. Where it ends becomes the soldier's post.
void CarryOutTask(MutableSoldier& soldier, float arrive_meters);

// One thought's work on an action pack, whose loop lasts `loop_ticks`.
TaskStatus PlayPack(MutableSoldier& soldier, int pack, Tick loop_ticks,
                    PackProgress& pack_progress);

}  // namespace enfilade
