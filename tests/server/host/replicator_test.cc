#include "server/replication/replicator.h"

#include <map>
#include <span>

#include <gmock/gmock.h>
#include <google/protobuf/util/message_differencer.h>

#include "core/base/random.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

constexpr SeatId kTestSeat = 1;
constexpr Audience kTestPlayer{.kind = Audience::Kind::kPlayer, .seat = kTestSeat};

// Characters who change, come and go at random: far more variety than a battle gives.
class RandomCrowd {
 public:
  RandomCrowd(const Rules& rules, int size, uint64_t seed)
      : rules_(rules), size_(size), dice_(seed, 0, 0, "crowd") {
    BeginRound();
  }

  void BeginRound() {
    ++round_;
    tick_ = 0;
    people_.clear();
    for (last_id_ = 0; last_id_ < size_;) Add();
  }

  News Advance() {
    auto frame = std::make_shared<TickFrame>(TickFrame{.round = round_, .tick = ++tick_});
    if (dice_.Chance(0.2F)) Add();
    FramePlayer& player = frame->players[kTestSeat];
    player.fogged = Only(1);
    player.in_sight.Grow(people_.size());
    if (dice_.Chance(0.2F)) people_[1 + dice_.Below(people_.size() - 1)].id = ++last_id_;
    for (CharacterView& person : people_) {
      if (dice_.Chance(0.01F)) person.present = !person.present;
      if (dice_.Chance(0.6F)) Change(person);
      const std::string name = "soldier-" + std::to_string(round_ * 1000 + person.id);
      CharacterView named = person;
      named.name = name;
      const Row row = MakeRow(named);
      if (person.present) frame->rows.push_back(row);
      if (person.id == 1) player.row = row;
      if (person.present && dice_.Chance(person.id % 3 == 0 ? 0.9F : 0.05F))
        player.in_sight.Set(row.slot, true);
      if (player.in_sight.Has(row.slot) && dice_.Chance(0.1F)) player.pressing.push_back(row.slot);
    }
    std::ranges::sort(frame->rows, {}, &Row::id);
    ListOccupants(people_.size(), *frame);
    return {.frame = frame};
  }

 private:
  void Add() {
    people_.push_back({.id = ++last_id_,
                       .slot = static_cast<Slot>(people_.size()),
                       .faction = static_cast<FactionId>(dice_.Below(rules_.factions.size())),
                       .archetype = dice_.Below(rules_.archetypes.size()),
                       .is_player = dice_.Chance(0.1F),
                       .present = true,
                       .position = Lift(dice_.InDisc(100))});
  }

  void Change(CharacterView& person) {
    person.velocity = Lift(dice_.InDisc(6), dice_.Between(-1, 1));
    person.position += person.velocity * (dice_.Chance(0.01F) ? 10 : 0.03F);
    if (dice_.Chance(0.7F)) return;
    person.facing_degrees = dice_.Between(0, 360);
    person.pitch_degrees = dice_.Between(-90, 90);
    person.stance = static_cast<Stance>(dice_.Below(2));
    person.health = dice_.Chance(0.5F) ? 0 : dice_.Below(1'000'000'000);
    person.action = static_cast<Action>(dice_.Below(kActionCount));
    person.action_tick = tick_;
    person.skill_place = dice_.Below(rules_.skills.size() + 1);
    person.weapon = dice_.Below(rules_.weapons.size());
    if (dice_.Chance(0.3F)) person.weapon.reset();
  }

  const Rules& rules_;
  uint32_t size_;
  Random dice_;
  uint32_t round_ = 0;
  uint32_t last_id_ = 0;
  Tick tick_ = 0;
  std::vector<CharacterView> people_;
};

bool IsWithin(const v1::Vec3& a, const v1::Vec3& b, double step) {
  const double apart =
      std::max({std::abs(a.x() - b.x()), std::abs(a.y() - b.y()), std::abs(a.z() - b.z())});
  return apart <= step * 0.5001;
}

bool AgreeWithinQuantization(v1::Character compact, const v1::Character& plain) {
  if (!IsWithin(compact.position(), plain.position(), 0.01) ||
      !IsWithin(compact.velocity(), plain.velocity(), 0.1) ||
      std::abs(compact.facing() - plain.facing()) > 0.1251 ||
      std::abs(compact.pitch() - plain.pitch()) > 0.1251) {
    return false;
  }
  *compact.mutable_position() = plain.position();
  *compact.mutable_velocity() = plain.velocity();
  compact.set_facing(plain.facing());
  compact.set_pitch(plain.pitch());
  return compact.SerializeAsString() == plain.SerializeAsString();
}

void ExpectSameCharacters(const client::SnapshotReader& compact,
                          const client::SnapshotReader& plain) {
  ASSERT_EQ(compact.characters().size(), plain.characters().size());
  for (const auto& [id, character] : plain.characters()) {
    ASSERT_TRUE(compact.characters().contains(id));
    ASSERT_TRUE(AgreeWithinQuantization(compact.characters().at(id), character))
        << compact.characters().at(id).DebugString() << character.DebugString();
  }
  for (const client::SnapshotReader* reader : {&compact, &plain}) {
    const v1::Character& last = reader->characters().rbegin()->second;
    ASSERT_EQ(reader->Named(last.name()).value().id(), last.id());
    const auto nearest = reader->Nearest({last.faction()}, last.position(), 2);
    ASSERT_EQ(!nearest.empty() && nearest[0].id() == last.id(), last.health() > 0);
  }
}

void ReadAllParts(const std::vector<v1::Snapshot>& parts, client::SnapshotReader& reader) {
  for (const v1::Snapshot& part : parts) {
    EXPECT_LT(part.ByteSizeLong(), 2 << 20);
    EXPECT_EQ(reader.Add(part).value(), &part == &parts.back());
  }
}

// The server skips frames, the client joins late, throws snapshots away and acknowledges when it
// pleases, and rounds begin again.
int CompareEncodings(LiveMatch& match, const Audience& audience, uint64_t seed) {
  const Rules& rules = match.model().rules;
  Random dice(seed, 0, 0, "network");
  RandomCrowd crowd(rules, 170, seed);
  const bool acknowledged = seed % 4 != 0;
  Replicator plain(match.info(), audience, v1::ENCODING_PLAIN, false);
  Replicator compact(match.info(), audience, v1::ENCODING_COMPACT, acknowledged);
  const bool chained = !acknowledged || seed % 8 == 1;
  if (chained) compact.Chain();
  client::SnapshotReader plain_reader(match.info());
  client::SnapshotReader compact_reader(match.info());
  const float skip_chance = dice.Between(0, 0.7F);
  const int joins_at = dice.Below(30);
  int compared = 0;
  for (int tick = 0; tick < 120; ++tick) {
    if (dice.Chance(0.015F)) crowd.BeginRound();
    const News news = crowd.Advance();
    if (dice.Chance(0.4F)) {
      EXPECT_TRUE(compact.Acknowledge(compact_reader.snapshot().sequence(), {}).ok());
    }
    if (tick < joins_at || dice.Chance(skip_chance)) continue;
    ReadAllParts(plain.Encode(news, 0, {}), plain_reader);
    const std::vector<v1::Snapshot> parts = compact.Encode(news, 0, {});
    if (!chained && dice.Chance(0.2F)) continue;
    ReadAllParts(parts, compact_reader);
    ExpectSameCharacters(compact_reader, plain_reader);
    ++compared;
  }
  return compared;
}

TEST(Replicator, CompactEqualsPlainForAnySkipsAndLateJoins) {
  Rig rig(kOpenField);
  const std::vector<Audience> audiences = {
      {}, kTestPlayer, {.kind = Audience::Kind::kRegion, .region = {Vec3(-50), Vec3(50)}}};
  for (uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    EXPECT_GT(CompareEncodings(rig.match(), audiences[seed % 3], seed), 10);
  }
}

void ExpectSameEffects(const v1::Snapshot& compact, const v1::Snapshot& plain) {
  using google::protobuf::util::DefaultFieldComparator;
  DefaultFieldComparator within_a_step;
  within_a_step.set_float_comparison(DefaultFieldComparator::APPROXIMATE);
  within_a_step.SetDefaultFractionAndMargin(0, 0.0501);
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_field_comparator(&within_a_step);
  differencer.set_message_field_comparison(differencer.EQUIVALENT);
  std::string differences;
  differencer.ReportDifferencesToString(&differences);
  ASSERT_TRUE(differencer.Compare(compact, plain)) << differences;
}

TEST(Replicator, CompactShotsDamageAndGrenadesEqualPlainOnes) {
  Rig rig(std::string(kOpenField) + R"(
spawns:
  - {name: a, faction: red, at: [-9, 0, 0], count: 5, radius: 3, respawn_seconds: 1}
  - {name: b, faction: blue, at: [-9, 0, 20], count: 5, radius: 3, respawn_seconds: 1}
)");
  RigClient& thrower = rig.Play("thrower", "red");
  v1::WatchRequest view;
  std::vector<std::pair<RigClient*, RigClient*>> pairs;
  for (const bool of_a_faction : {false, true}) {
    if (of_a_faction) view.set_faction("red");
    view.set_encoding(v1::ENCODING_COMPACT);
    RigClient& compact = rig.Watch(view);
    view.set_encoding(v1::ENCODING_PLAIN);
    pairs.emplace_back(&compact, &rig.Watch(view));
  }

  int grenades = 0;
  int clouds = 0;
  for (uint32_t tick = 1; tick < 300; ++tick) {
    v1::PlayRequest request;
    v1::PlayerInput& input = *request.add_inputs();
    input.set_sequence(tick);
    input.set_throw_grenade(tick % 45 == 5);
    input.set_grenade_slot(tick < 45 ? 1 : 0);
    thrower.Send(request);
    rig.Run(1);
    for (const auto& [compact, plain] : pairs) {
      compact->attentive = plain->attentive = tick % 7 > 1;  // So that some events are older.
      ASSERT_NO_FATAL_FAILURE(ExpectSameEffects(compact->snapshot(), plain->snapshot()));
      grenades += compact->snapshot().grenades_size();
      clouds += compact->snapshot().smoke_clouds_size();
    }
  }
  EXPECT_GT(grenades, 0);
  EXPECT_GT(clouds, 0);
  EXPECT_GT(std::ranges::count_if(pairs[0].first->events, &v1::Event::has_damaged), 10);
  EXPECT_EQ(thrower.me().name(), "thrower");
}

// Soldiers in a diagonal line from the player, 1.4 m apart and all walking. Odd ids are in sight.
class MarchingFile {
 public:
  MarchingFile(uint32_t soldiers, int row_bytes_per_second, Tick ticks) : updates(soldiers + 1) {
    Rig rig(kOpenField);
    Audience audience = kTestPlayer;
    audience.row_bytes_per_second = row_bytes_per_second;
    Replicator replicator(rig.match().info(), audience, v1::ENCODING_COMPACT, false);
    for (Tick tick = 0; tick <= ticks; ++tick) {
      auto frame = std::make_shared<TickFrame>(TickFrame{.round = 1, .tick = tick});
      FramePlayer& player = frame->players[kTestSeat];
      player.in_sight.Grow(soldiers);
      for (uint32_t id = 1; id <= soldiers; ++id) {
        frame->rows.push_back(
            MakeRow({.id = id, .slot = id - 1, .position = Vec3(id + 0.1 * tick, 0, id)}));
        player.in_sight.Set(id - 1, id % 2 == 1);
        if (id == kPressing) player.pressing.push_back(id - 1);
      }
      player.row = frame->rows.front();
      ListOccupants(soldiers, *frame);
      const v1::CompactCharacters rows = replicator.Encode({.frame = frame}, 0, {})[0].compact();
      if (tick == 0) continue;
      bytes += rows.ByteSizeLong();
      uint32_t id = 0;
      for (const uint32_t step : rows.id_steps()) ++updates[id += step];
    }
  }

  static constexpr uint32_t kPressing = 299;
  std::vector<int> updates;  // By id.
  size_t bytes = 0;
};

TEST(Replicator, SpendsAPlayersBudgetOnThoseWhoMatterAndForgetsNobody) {
  const MarchingFile file(300, 4000, 10 * 30);
  EXPECT_NEAR(file.bytes, 10 * 4000, 4000);
  EXPECT_EQ(file.updates[MarchingFile::kPressing], 300);
  EXPECT_GT(file.updates[5], 250);
  EXPECT_GT(file.updates[21], 3 * file.updates[201]);
  EXPECT_GT(file.updates[21], 5 * file.updates[22]);
  for (uint32_t id = 1; id <= 300; ++id) EXPECT_GE(file.updates[id], 2) << id;
}

TEST(Replicator, HoldsNobodyWhileTheBudgetLasts) {
  const MarchingFile file(24, kDefaultRowBytesPerSecond, 60);
  EXPECT_THAT(std::span(file.updates).subspan(1), testing::Each(testing::Ge(55)));
}

TEST(Replicator, SplitsAHugeSnapshot) {
  Rig rig(kOpenField);
  const Rules& rules = rig.match().model().rules;
  const News news = RandomCrowd(rules, 60'000, 1).Advance();
  for (const v1::Encoding encoding : {v1::ENCODING_PLAIN, v1::ENCODING_COMPACT}) {
    const std::vector<v1::Snapshot> parts =
        Replicator(rig.match().info(), {}, encoding, true).Encode(news, 0, {});
    EXPECT_GT(parts.size(), 1);
    client::SnapshotReader reader(rig.match().info());
    ReadAllParts(parts, reader);
    ASSERT_EQ(reader.characters().size(), news.frame->rows.size());
    EXPECT_EQ(reader.characters().rbegin()->second.name(), news.frame->rows.back().name);
  }
}

TEST(Replicator, WidensItsWindowForALongRoundTripButNotForASlowReader) {
  using std::chrono::milliseconds;
  Rig rig(kOpenField);
  RandomCrowd crowd(rig.match().model().rules, 1, 1);
  const auto window_after = [&](std::initializer_list<int> round_trips_ms) {
    Replicator replicator(rig.match().info(), {}, v1::ENCODING_PLAIN, true);
    for (const int round_trip : round_trips_ms) {
      const uint32_t sequence = replicator.Encode(crowd.Advance(), 0, {}).front().sequence();
      EXPECT_TRUE(replicator.Acknowledge(sequence, Instant(milliseconds(round_trip))).ok());
    }
    return replicator.Window();
  };
  EXPECT_EQ(window_after({}), 8);
  EXPECT_EQ(window_after({300}), 17);
  EXPECT_EQ(window_after({1, 900, 900}), 8);
  EXPECT_EQ(window_after({9000}), 38);
}

TEST(SnapshotReader, RefusesMalformedCompactRows) {
  Rig rig(kOpenField);
  const v1::Snapshot good =
      Replicator(rig.match().info(), {}, v1::ENCODING_COMPACT, true)
          .Encode(RandomCrowd(rig.match().model().rules, 5, 1).Advance(), 0, {})
          .front();
  std::vector<v1::Snapshot> bad(4, good);
  bad[0].mutable_compact()->set_baseline(9);
  bad[1].mutable_compact()->clear_names();
  bad[2].mutable_compact()->mutable_differences()->RemoveLast();
  for (int32_t& difference : *bad[3].mutable_compact()->mutable_differences()) difference = 999;
  for (const v1::Snapshot& snapshot : bad) {
    EXPECT_TRUE(
        absl::IsDataLoss(client::SnapshotReader(rig.match().info()).Add(snapshot).status()));
  }
}

}  // namespace
}  // namespace enfilade
