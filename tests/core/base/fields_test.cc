#include "core/base/fields.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/base/fixed_vector.h"
#include "core/base/ids.h"
#include "core/base/serial/field_diff.h"
#include "core/base/serial/field_hash.h"
#include "core/base/serial/field_wire.h"
#include "core/base/status.h"

namespace enfilade {
namespace {

enum class Mood : uint8_t { kCalm, kAngry };

struct Member {
  BodyId id;
  Vec3 position{0};
  Mood mood = Mood::kCalm;
  ENFILADE_FIELDS(Member, (1, id), (2, position), (3, mood));
};

struct Team {
  std::string name;
  int64_t score = 0;
  std::vector<Member> members;
  FixedVector<float, 2> weights;
  ENFILADE_FIELDS(Team, (1, name), (2, score), (3, members), (4, weights));
};

struct LaterTeam {
  int64_t score = 0;
  int lives = 3;
  ENFILADE_FIELDS(LaterTeam, (2, score), (5, lives));
};

struct Forgetful {
  int listed = 0;
  std::vector<int> forgotten;
  ENFILADE_FIELDS(Forgetful, (1, listed));
};

Team SampleTeam() {
  Team team{.name = std::string(300, 'x'), .score = -5};
  team.members = {{.id = {1, 2}}, {.position = {1, -0.0F, 3}, .mood = Mood::kAngry}};
  team.weights.push_back(0.25F);
  return team;
}

TEST(Fields, NoticesAMemberThatIsNotListed) {
  EXPECT_FALSE(fields_internal::ListsEveryMember<Forgetful>());
  EXPECT_TRUE(fields_internal::ListsEveryMember<Team>());
}

TEST(Fields, LoadsWhatItSaved) {
  Team loaded;
  ASSERT_TRUE(LoadFields(SaveFields(SampleTeam()), loaded).ok());
  EXPECT_EQ(FirstDifference(loaded, SampleTeam()), std::nullopt);
  EXPECT_EQ(HashFields(loaded), HashFields(SampleTeam()));
}

TEST(Fields, NamesTheFieldThatDiffers) {
  Team changed = SampleTeam();
  changed.members[1].position.y = 0.0F;
  EXPECT_EQ(FirstDifference(changed, SampleTeam()), "members[1].position.y");
  EXPECT_NE(HashFields(changed), HashFields(SampleTeam()));
}

TEST(Fields, SkipsRetiredFieldsAndDefaultsNewOnes) {
  LaterTeam later;
  ASSERT_TRUE(LoadFields(SaveFields(SampleTeam()), later).ok());
  EXPECT_EQ(later.score, -5);
  EXPECT_EQ(later.lives, 3);
}

TEST(Fields, RefusesDamageAndKeepsTheOldValue) {
  Team team = SampleTeam();
  team.members[0].position.x = std::nanf("");
  Team kept{.name = "kept"};
  EXPECT_THAT(MessageOf(LoadFields(SaveFields(team), kept)),
              testing::HasSubstr("members.position.x"));
  EXPECT_FALSE(LoadFields(SaveFields(SampleTeam()).substr(0, 100), kept).ok());
  EXPECT_EQ(kept.name, "kept");
}

}  // namespace
}  // namespace enfilade
