#include "server/replication/event_packing.h"

namespace enfilade {
namespace {

constexpr size_t kRecordBytes = 50;

using Steps = std::array<int32_t, 3>;

Steps StepsOf(const v1::Vec3& point) {
  return {Quantize(point.x(), kStepsInMeter), Quantize(point.y(), kStepsInMeter),
          Quantize(point.z(), kStepsInMeter)};
}

Steps StepsOf(const RowColumns& row) {
  return {row[v1::CompactCharacters::COLUMN_POSITION_X - 1],
          row[v1::CompactCharacters::COLUMN_POSITION_Y - 1],
          row[v1::CompactCharacters::COLUMN_POSITION_Z - 1]};
}

void PackOffset(const Steps& from, const Steps& to, google::protobuf::RepeatedField<int32_t>& out) {
  for (size_t axis = 0; axis < from.size(); ++axis) out.Add(to[axis] - from[axis]);
}

}  // namespace

bool PackEvent(const FrameEvent& event, Redaction redaction, int place, const Scene& scene,
               SnapshotParts& parts) {
  const v1::Event& message = event.message;
  if (!message.has_shot() && !message.has_damaged()) return false;
  const RowColumns* actor = scene.Find(event.actor);
  const std::string& named = message.has_shot() ? message.shot().hit() : message.damaged().by();
  const bool names_other = !redaction.other && !named.empty();
  if (actor == nullptr || redaction.actor || (names_other && scene.Find(event.other) == nullptr))
    return false;

  v1::CompactEffects& effects = *parts.WithRoomFor(kRecordBytes).mutable_effects();
  auto& out = message.has_shot() ? *effects.mutable_shots() : *effects.mutable_damage();
  out.Add(place);
  out.Add(scene.frame.tick - static_cast<Tick>(message.tick()));
  out.Add(static_cast<int32_t>(event.actor.id));
  out.Add(names_other ? static_cast<int32_t>(event.other.id) : 0);
  if (message.has_damaged()) {
    out.Add(message.damaged().amount());
    const BodyZone zone = BodyZoneNamed(message.damaged().zone()).value_or(BodyZone::kNone);
    effects.add_damage_zones(static_cast<int32_t>(zone));
    return true;
  }
  const Steps from = StepsOf(message.shot().from());
  PackOffset(StepsOf(*actor), from, out);
  PackOffset(from, StepsOf(EndOfShot(event, redaction)), out);
  return true;
}

}  // namespace enfilade
