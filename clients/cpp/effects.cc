#include "clients/cpp/effects.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace enfilade::client {
namespace {

using Record = std::span<const int32_t>;
using Characters = std::map<uint32_t, v1::Character>;

constexpr double kCentimeter = 0.01;
constexpr double kSpeedStep = 0.1;
constexpr double kDensityStep = 0.001;

// Stops at the first record that `read` refuses.
template <typename Read>
bool ForEachRecord(const google::protobuf::RepeatedField<int32_t>& list, int length, Read read) {
  if (list.size() % length != 0) return false;
  for (int first = 0; first < list.size(); first += length) {
    if (!read(Record(list.data() + first, length))) return false;
  }
  return true;
}

void Unpack(Record steps, double step, const v1::Vec3& base, v1::Vec3& out) {
  out.set_x(base.x() + steps[0] * step);
  out.set_y(base.y() + steps[1] * step);
  out.set_z(base.z() + steps[2] * step);
}

// The character with the id 0 has no name.
const v1::Character* Find(const Characters& characters, int32_t id) {
  if (id == 0) return &v1::Character::default_instance();
  const auto found = characters.find(id);
  return found == characters.end() ? nullptr : &found->second;
}

bool ExpandEvents(const Characters& characters, v1::Snapshot& snapshot) {
  constexpr int kShotLength = 10;
  constexpr int kDamageLength = 5;
  constexpr std::array kZones = {"", "head", "torso", "legs"};
  const auto& zones = snapshot.effects().damage_zones();
  auto zone = zones.begin();
  std::vector<std::pair<int32_t, v1::Event>> by_place;
  const auto read = [&](Record record) {
    const v1::Character* actor = Find(characters, record[2]);
    const v1::Character* other = Find(characters, record[3]);
    if (actor == nullptr || other == nullptr) return false;
    v1::Event& event = by_place.emplace_back(record[0], v1::Event()).second;
    event.set_tick(snapshot.tick() - record[1]);
    event.set_actor(actor->name());
    if (record.size() == kDamageLength) {
      event.mutable_damaged()->set_by(other->name());
      event.mutable_damaged()->set_amount(record[4]);
      const size_t place = zone != zones.end() ? *zone++ : 0;
      if (place < kZones.size()) event.mutable_damaged()->set_zone(kZones.at(place));
      return true;
    }
    v1::Shot& shot = *event.mutable_shot();
    shot.set_hit(other->name());
    Unpack(record.subspan(4), kCentimeter, actor->position(), *shot.mutable_from());
    Unpack(record.subspan(7), kCentimeter, shot.from(), *shot.mutable_to());
    return true;
  };
  if (!ForEachRecord(snapshot.effects().shots(), kShotLength, read) ||
      !ForEachRecord(snapshot.effects().damage(), kDamageLength, read))
    return false;

  std::ranges::sort(by_place, {}, [](const auto& entry) { return entry.first; });
  google::protobuf::RepeatedPtrField<v1::Event> others;
  others.Swap(snapshot.mutable_events());
  auto other = others.begin();
  for (auto& [place, event] : by_place) {
    while (snapshot.events_size() < place && other != others.end())
      *snapshot.add_events() = std::move(*other++);
    *snapshot.add_events() = std::move(event);
  }
  while (other != others.end()) *snapshot.add_events() = std::move(*other++);
  return true;
}

}  // namespace

bool ExpandEffects(const v1::MatchInfo& match, const Characters& characters,
                   v1::Snapshot& snapshot) {
  constexpr int kGrenadeLength = 8;
  constexpr int kSmokeLength = 5;
  constexpr int kItemLength = 5;
  const v1::Vec3& zero = v1::Vec3::default_instance();
  const auto read_grenade = [&](Record record) {
    if (record[0] < 0 || record[0] >= match.grenades_size()) return false;
    v1::LiveGrenade& grenade = *snapshot.add_grenades();
    grenade.set_grenade(match.grenades(record[0]).name());
    Unpack(record.subspan(1), kCentimeter, zero, *grenade.mutable_position());
    Unpack(record.subspan(4), kSpeedStep, zero, *grenade.mutable_velocity());
    grenade.set_burst_tick(record[7]);
    return true;
  };
  const auto read_smoke = [&](Record record) {
    v1::SmokeCloud& cloud = *snapshot.add_smoke_clouds();
    Unpack(record, kCentimeter, zero, *cloud.mutable_center());
    cloud.set_radius(static_cast<float>(record[3] * kCentimeter));
    cloud.set_density(static_cast<float>(record[4] * kDensityStep));
    return true;
  };
  const auto read_item = [&](Record record) {
    if (record[0] > match.pickups_size() || record[1] > match.weapons_size()) return false;
    v1::Item& item = *snapshot.add_items();
    if (record[0] > 0) item.set_pickup(match.pickups(record[0] - 1).name());
    if (record[1] > 0) item.set_weapon(match.weapons(record[1] - 1).name());
    Unpack(record.subspan(2), kCentimeter, zero, *item.mutable_position());
    return true;
  };
  return ForEachRecord(snapshot.effects().items(), kItemLength, read_item) &&
         ForEachRecord(snapshot.effects().grenades(), kGrenadeLength, read_grenade) &&
         ForEachRecord(snapshot.effects().smoke_clouds(), kSmokeLength, read_smoke) &&
         ExpandEvents(characters, snapshot);
}

}  // namespace enfilade::client
