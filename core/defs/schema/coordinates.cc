#include "core/defs/schema/coordinates.h"

#include <array>
#include <string_view>

namespace enfilade {

void ShiftPositions(Message& message, glm::dvec3 offset) {
  if (offset == glm::dvec3(0)) return;
  const MessageType& type = *message.GetDescriptor();
  if (IsPoint(type)) {
    for (int axis = 0; axis < 3; ++axis)
      SetNumber(message, *type.field(axis), NumberIn(message, *type.field(axis)) + offset[axis]);
    return;
  }
  constexpr std::array<std::string_view, 3> kNotPositions = {"size", "velocity", "roll_direction"};
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (const MessageField* field : SetFields(message)) {
    if (field->message_type() == nullptr || std::ranges::count(kNotPositions, field->name()) > 0)
      continue;
    if (!field->is_repeated()) {
      ShiftPositions(*reflection.MutableMessage(&message, field), offset);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i)
      ShiftPositions(*reflection.MutableRepeatedMessage(&message, field, i), offset);
  }
}

}  // namespace enfilade
