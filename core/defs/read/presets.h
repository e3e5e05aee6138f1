// Fills in the `preset` of each field that nothing has set.
#pragma once

#include <map>
#include <memory>

#include "core/defs/schema/schema.h"

namespace enfilade {

class Presets {
 public:
  // Fills `message` and everything in it. An unset group of parameters is made for its presets.
  void Fill(Message& message);

  // Fills only the fields of `message` itself.
  void FillOwnFields(Message& message);

 private:
  const Message& PresetsOf(const Message& message);

  std::map<const MessageType*, std::unique_ptr<Message>> parsed_;
};

}  // namespace enfilade
