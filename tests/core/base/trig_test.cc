#include "core/base/trig.h"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

namespace enfilade {
namespace {

TEST(Trig, AgreesWithTheCLibrary) {
  for (int step = -2000; step <= 2000; ++step) {
    const float degrees = static_cast<float>(step) * 0.37F;
    const double radians = degrees * std::numbers::pi / 180;
    EXPECT_NEAR(SinDegrees(degrees), std::sin(radians), 2e-6);
    EXPECT_NEAR(CosDegrees(degrees), std::cos(radians), 2e-6);
    EXPECT_NEAR(TurnDegrees(degrees, Atan2Degrees(std::sin(radians), std::cos(radians))), 0, 2e-4);
  }
}

TEST(Trig, FacingZeroLooksAlongZAndNinetyAlongX) {
  EXPECT_EQ(ViewDirection(0, 0), Vec3(0, 0, 1));
  EXPECT_EQ(ViewDirection(90, 0), Vec3(1, 0, 0));
  EXPECT_EQ(FacingOf({-1, 0}), 270);
  EXPECT_EQ(TurnDegrees(350, 10), 20);
}

}  // namespace
}  // namespace enfilade
