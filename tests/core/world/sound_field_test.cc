#include "core/world/sound_field.h"

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace enfilade {
namespace {

std::vector<Sound> ScatteredSounds(uint32_t count, float spread_meters, Random& dice) {
  std::vector<Sound> sounds;
  for (uint32_t i = 0; i < count; ++i) {
    const Vec3 position = Lift(dice.InDisc(spread_meters));
    const auto faction = static_cast<FactionId>(dice.Below(3));
    sounds.push_back({0, {i, 0}, faction, position, dice.Chance(0.2F) ? 400.0F : 40.0F});
  }
  return sounds;
}

TEST(SoundField, FindsWhatGoingThroughEverySoundFinds) {
  Random dice(1, 0, 0, "test");
  const std::vector<Sound> sounds = ScatteredSounds(500, 600, dice);
  SoundField field;
  field.Build(sounds);
  for (int listener = 0; listener < 300; ++listener) {
    const Vec3 ear = Lift(dice.InDisc(1000));
    // Some are passed over, and some are muffled.
    const auto meters_of = [&](const Sound& sound) {
      if (sound.maker.slot % 5 == 0) return kInfinity;
      return Distance(sound.position, ear) * (sound.maker.slot % 3 == 0 ? 2.0F : 1.0F);
    };
    Slot expected = kNoSlot;
    float least = 1;
    for (const Sound& sound : sounds) {
      const float ratio = meters_of(sound) / sound.radius_meters;
      if (sound.faction != 1 || ratio > least) continue;
      least = ratio;
      expected = sound.maker.slot;
    }
    const Sound* found = field.Loudest(ear, 1, Only(1), meters_of);
    EXPECT_EQ(found == nullptr ? kNoSlot : found->maker.slot, expected);
  }
}

TEST(SoundField, ADistantBattleIsNotGoneThroughShotByShot) {
  Random dice(2, 0, 0, "test");
  SoundField field;
  field.Build(ScatteredSounds(5000, 100, dice));
  int considered = 0;
  const Vec3 ear{300, 0, 0};
  const auto count = [&](const Sound& sound) {
    ++considered;
    return Distance(sound.position, ear);
  };
  EXPECT_NE(field.Loudest(ear, 1, Only(1), count), nullptr);
  EXPECT_LT(considered, 20);
}

}  // namespace
}  // namespace enfilade
