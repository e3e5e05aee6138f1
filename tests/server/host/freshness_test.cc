// However small its budget, a player loses nothing that matters. Players run about a crowded town,
// and what each has been told is held against the truth in every tick.

#include <deque>
#include <map>
#include <set>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>

#include "core/api/match.h"
#include "core/base/random.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

constexpr int kStarvedBytesPerSecond = 1000;
constexpr Tick kSweepTicks = 6;
constexpr Tick kLongestHoldTicks = 5 * 30;

// Smoke would hide some who are in plain sight here, so nobody has grenades.
std::string CrowdedTown(Random& dice) {
  std::string spawns = "spawns:\n";
  std::string player_spawns = "player_spawns:\n";
  for (int squad = 0; squad < 24; ++squad) {
    const auto in_a_street = [&] {
      const int across = 50 * (static_cast<int>(dice.Below(3)) - 1);
      const float along = dice.Between(-60, 60);
      return dice.Chance(0.5F) ? absl::StrFormat("[%d, 0, %.0f]", across, along)
                               : absl::StrFormat("[%.0f, 0, %d]", along, across);
    };
    const std::string place = absl::StrFormat("faction: %s, at: %s, radius: 3, respawn_seconds: 1",
                                              squad % 2 == 0 ? "red" : "blue", in_a_street());
    spawns += absl::StrFormat("- {%s, name: s%d, archetype: plain, count: 5, advance_to: %s}\n",
                              place, squad, in_a_street());
    player_spawns += "- {" + place + "}\n";
  }
  return "level: town\nend_when: script\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n"
         "archetypes: {plain: {extends: rifleman, grenades: []}}\n" +
         spawns + player_spawns;
}

struct Witnessed {
  int near_enemies = 0;
  int far_shooters = 0;
  int held = 0;
  int came_into_sight = 0;
  int were_sent_already = 0;
};

class Witness {
 public:
  explicit Witness(RigClient& client) : client_(client) {}

  // It turns and ducks with no warning, which is the worst for looking ahead.
  void Roam(Random& dice) {
    if (dice.Chance(0.08F)) {
      const Vec2 way = dice.Chance(0.2F) ? Vec2(0) : dice.Direction();
      input_.set_move_x(way.x);
      input_.set_move_z(way.y);
      input_.set_facing(dice.Between(0, 360));
      input_.set_sprint(dice.Chance(0.5F));
      input_.set_crouch(dice.Chance(0.2F));
    }
    input_.set_sequence(input_.sequence() + 1);
    v1::PlayRequest request;
    *request.add_inputs() = input_;
    client_.Send(request);
  }

  void Check(const Level& level, const State& state, Witnessed& seen) {
    const Slot self = FindCharacter(state, client_.me().name()).value();
    const Body& me = state.world.bodies[self];
    const Vec3 eye = Raised(me.position(), me.height_meters * kEyeShare);
    const bool is_sudden = tracks_[self].IsSudden(me);
    const std::set<Slot> shooters = ThoseWhoFiredAt(state, eye);
    for (Slot slot = 0; slot < state.slots(); ++slot) {
      const Body& body = state.world.bodies[slot];
      Track& track = tracks_[slot];
      if (body.life == Life::kAbsent) {
        track = {};
        continue;
      }
      const auto row = client_.characters().find(state.roster.characters[slot].id);
      const bool is_sent = row != client_.characters().end();
      if (!is_sent || Distance(FromPoint(row->second.position()), body.position()) < 0.01F)
        track.right_tick = state.tick;
      const Tick stale_ticks = state.tick - track.right_tick;
      ASSERT_LE(stale_ticks, kLongestHoldTicks) << slot;
      seen.held += stale_ticks > 2 ? 1 : 0;

      const bool is_enemy = body.faction != me.faction;
      ASSERT_TRUE(is_sent || is_enemy) << slot;
      const bool is_in_view =
          !level.bvh().Occluded(eye, Raised(body.position(), body.height_meters));
      track.ticks_in_view = is_in_view ? track.ticks_in_view + 1 : 0;
      const bool was_sent = std::exchange(track.was_sent, is_sent);
      if (!is_enemy || !is_in_view) continue;
      const bool is_near = Distance(body.position(), me.position()) < kNearPlayerMeters;
      if (is_sudden || track.IsSudden(body)) {
        ASSERT_TRUE(is_sent) << slot;
      } else if (is_near && track.ticks_in_view == 1) {
        ++seen.came_into_sight;
        seen.were_sent_already += was_sent ? 1 : 0;
      }
      if (is_near || shooters.contains(slot)) {
        ASSERT_TRUE(is_sent || (track.ticks_in_view == 1 && !shooters.contains(slot))) << slot;
        ASSERT_LE(stale_ticks, 2) << slot;
        ++(is_near ? seen.near_enemies : seen.far_shooters);
      }
      ASSERT_TRUE(is_sent || track.ticks_in_view < kSweepTicks) << slot;
    }
    for (auto& [slot, track] : tracks_) {
      track.last_position = state.world.bodies[slot].position();
      track.last_height = state.world.bodies[slot].height_meters;
    }
  }

 private:
  struct Track {
    Tick right_tick = 0;  // When the player last had it where it was.
    Tick ticks_in_view = 0;
    bool was_sent = false;
    Vec3 last_position{0};
    float last_height = 0;

    // A body spawns, or stands up, in one tick. It must then be sent in that tick.
    bool IsSudden(const Body& body) const {
      return Distance(last_position, body.position()) > 2 || body.height_meters > last_height;
    }
  };

  static std::set<Slot> ThoseWhoFiredAt(const State& state, Vec3 eye) {
    std::set<Slot> shooters;
    for (const Event& event : state.events) {
      const auto* shot = event.As<ShotEvent>();
      if (shot != nullptr && Distance(NearestOnSegment(shot->from, shot->to, eye), eye) < 2.5F)
        shooters.insert(event.actor);
    }
    return shooters;
  }

  RigClient& client_;
  v1::PlayerInput input_;
  std::map<Slot, Track> tracks_;
};

TEST(Freshness, EnemiesWhoMatterAreNeverStaleAndNobodyPopsIn) {
  Witnessed seen;
  for (uint32_t seed = 1; seed <= TestSeeds(); ++seed) {
    Random dice(seed, 0, 0, "freshness");
    Rig rig(ModelFromYaml(CrowdedTown(dice)), kDefaultMaxPlayers, kStarvedBytesPerSecond);
    std::deque<Witness> witnesses;
    for (int i = 0; i < 4; ++i) witnesses.emplace_back(rig.Play());
    for (int tick = 0; tick < 180; ++tick) {
      for (Witness& witness : witnesses) witness.Roam(dice);
      rig.Run(1);
      for (Witness& witness : witnesses) {
        ASSERT_NO_FATAL_FAILURE(
            witness.Check(*rig.match().model().level, rig.match().simulation().state(), seen))
            << "seed " << seed << ", tick " << tick;
      }
    }
  }
  EXPECT_GT(seen.near_enemies, 100 * TestSeeds());
  EXPECT_GT(seen.far_shooters, 0);
  EXPECT_GT(seen.held, 1000) << "the budget was never short";
  // Of near enemies who walk into view, nearly all are sent before they can be seen, and the rest a
  // tick late at most.
  EXPECT_GT(seen.came_into_sight, TestSeeds());
  EXPECT_GT(seen.were_sent_already, 0.9 * seen.came_into_sight);
}

}  // namespace
}  // namespace enfilade
