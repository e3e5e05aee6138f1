// The one way in which definitions combine: include, extends, overrides, presets and --set.
#pragma once

#include "core/defs/schema/schema.h"

namespace enfilade {

// What `patch` sets replaces what `target` has. Lists, points and lists of names replace whole;
// maps and other messages merge. Both have the same type.
void Patch(Message& target, const Message& patch);

// A message cannot tell an empty list from an unset one. After this, as a patch, it empties the
// list.
void MarkListEmptied(Message& patch, const MessageField& list);

// Gives `target` whatever `base` sets and it does not.
void PatchBeneath(Message& target, const Message& base);

// Patches one field from a field of the same type, which may belong to another kind of message.
void PatchField(Message& target, const MessageField& to, const Message& patch,
                const MessageField& from);

}  // namespace enfilade
