// All that any client may be told about one tick. The tick thread makes it once, and from then on
// it is shared and never changes, so that clients are served without touching State.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/views/projectile_views.h"
#include "core/sim/views/views.h"
#include "enfilade/v1/events.pb.h"
#include "enfilade/v1/snapshots.pb.h"
#include "server/replication/slot_set.h"

namespace enfilade {

// A place in a match that a player holds, from round to round.
using SeatId = uint64_t;

using Column = v1::CompactCharacters::Column;
inline constexpr int kColumnCount = v1::CompactCharacters::Column_MAX;
using RowColumns = std::array<int32_t, kColumnCount>;

inline constexpr size_t kMostOutOfCrowd = 256;
// Who and what is this near a player always matters to it.
inline constexpr float kNearPlayerMeters = 40;

// The compact encoding's units.
inline constexpr float kStepsInMeter = 100;
inline constexpr float kStepsInSpeed = 10;
inline constexpr float kStepsInDegree = 4;
inline constexpr float kStepsInDensity = 1000;

// Bounded, so that the difference of any two fits in 32 bits.
int32_t Quantize(double value, double steps_per_unit);
void PackVector(Vec3 vector, float steps_per_unit, google::protobuf::RepeatedField<int32_t>& out);

struct Row {
  uint32_t id = 0;
  Slot slot = kNoSlot;  // Unknown in a recording.
  // These are exact, for the plain encoding.
  Vec3 position{0};
  Vec3 velocity{0};
  float facing_degrees = 0;
  float pitch_degrees = 0;

  RowColumns columns{};
  std::string name;
  std::vector<uint32_t> parts;

  int32_t operator[](Column column) const { return columns[column - 1]; }
  int32_t& operator[](Column column) { return columns[column - 1]; }
  FactionId faction() const { return (*this)[v1::CompactCharacters::COLUMN_FACTION]; }
};

// The character in a slot.
struct Occupant {
  uint32_t row = 0;  // Its place in TickFrame::rows.
  Vec3 position{0};
};

// One field of a snapshot, which is built once for all who are told it.
struct SharedField {
  v1::Snapshot holder;  // It has that field and no other.
  size_t bytes = 0;
  uint64_t hash = 0;
};

// Null if `holder` is empty.
std::shared_ptr<const SharedField> ShareField(v1::Snapshot holder);

// What a snapshot says of a mode. Each is null if there is nothing to say.
struct ModeFields {
  std::shared_ptr<const SharedField> status;
  std::shared_ptr<const SharedField> objectives;
  std::shared_ptr<const SharedField> scoreboard;
};

struct FramePlayer {
  Row row;
  PlayerView view;
  std::vector<int> grenade_kinds;  // By grenade slot.
  ArchetypeId next_archetype = 0;
  SlotSet in_sight;            // Those whom it could see, now or in a moment.
  std::vector<Slot> pressing;  // Enemies among them who are near, or who fire at it.

  bool under_fog = false;
  FactionSet fogged = 0;                   // Factions whose members are sent only while in sight.
  std::vector<bool> grenades_in_sight;     // By the frame's grenades. Empty if there is no fog.
  std::vector<ItemView> items_in_sight;    // Likewise only under fog.
  std::vector<uint32_t> noticed_blockers;  // Changed sites that it has just seen or come near.
};

struct TickFrame {
  uint32_t round = 0;
  uint32_t seed = 0;
  Tick tick = 0;
  double unix_seconds = 0;
  uint32_t jumps = 0;  // How many seeks a playback has had.
  bool ended = false;
  std::string winner;
  std::vector<ScoreView> scores;
  std::vector<Row> rows;  // Of those present, in order of id.
  std::map<SeatId, FramePlayer> players;
  // These two are there only if players are.
  std::vector<Occupant> occupants;                       // By slot.
  std::vector<SlotSet> present;                          // By faction.
  std::map<FactionId, std::vector<BeliefView>> beliefs;  // Of the factions that are watched.
  std::vector<Caption> captions;
  int players_awaited = 0;
  std::optional<Tick> start_tick;
  ModeFields mode;                             // The truth.
  std::map<FactionId, ModeFields> side_modes;  // For the sides in `players` and in `beliefs`.
  std::vector<uint32_t> standing_blockers;
  std::vector<uint32_t> locked_doors;
  std::vector<ProjectileView> grenades;
  std::vector<SmokeView> smoke;
  std::vector<ItemView> items;
  std::map<FactionId, std::vector<ItemView>> believed_items;     // For those in `beliefs`.
  std::map<FactionId, std::vector<uint32_t>> believed_blockers;  // Likewise.
  // Under fog of war, the blockers that stand as far as each playable side has seen, and as far as
  // all of them have.
  std::map<FactionId, std::vector<uint32_t>> seen_blockers;
  std::optional<std::vector<uint32_t>> commonly_seen_blockers;

  bool has_mode() const { return mode.status != nullptr; }
  // In a crowd, a player is told less of what goes on far from it.
  bool is_crowded() const { return rows.size() > kMostOutOfCrowd; }
  float players_grenade_meters() const { return is_crowded() ? 60 : 150; }
  // One word of the set of those present who belong to any of these factions.
  uint64_t PresentWord(FactionSet factions, size_t index) const {
    uint64_t bits = 0;
    for (size_t faction = 0; faction < present.size(); ++faction)
      bits |= Contains(factions, faction) ? present[faction].word(index) : 0;
    return bits;
  }
  const Row& RowIn(Slot slot) const { return rows[occupants[slot].row]; }

  // What a player of that side, or of an unknown side, may be told.
  const std::vector<uint32_t>& BlockersKnownTo(std::optional<FactionId> side) const {
    if (side && seen_blockers.contains(*side)) return seen_blockers.at(*side);
    return commonly_seen_blockers ? *commonly_seen_blockers : standing_blockers;
  }
};

// An event, with what it takes to decide who may hear of it.
struct FrameEvent {
  struct Party {
    uint32_t id = 0;  // 0 for nobody.
    FactionId faction = 0;
    Vec3 position{0};
    Slot slot = kNoSlot;
    bool is_puppet = false;
    bool is_player = false;

    bool IsOf(FactionId side) const { return id != 0 && faction == side; }
  };

  // No player outside this sphere is told of it, unless it is the other party.
  struct Reach {
    Vec3 center{0};
    float squared_meters = kInfinity;
  };

  v1::Event message;
  Party actor;
  Party other;
  Reach reach;
  // For a shot, if there are players: where it would have ended had nobody been in the way.
  Vec3 end_past_bodies{0};
  // For a call-out, or a change of an objective that is not public: the actor's friends, from whom
  // alone it is no secret.
  std::optional<FactionSet> secret_of;
  // For the server's answer to one player, which is no event of the match. Otherwise 0.
  SeatId addressee = 0;

  // Whether this is damage to or by a puppet, which a host game needs to keep its own health.
  bool IsPuppetsDamage() const {
    return (message.has_damaged() || message.has_prop_damaged()) &&
           (actor.is_puppet || other.is_puppet);
  }
};

using FrameEvents = std::vector<FrameEvent>;

// Whether a client must hear of it, however many snapshots it skips.
bool IsReliable(const v1::Event& event);

// Whether it is what a script printed, which is for its author and not for those who play.
bool IsScriptPrint(const v1::Event& event);

// Whether it goes whole to every client, whatever that watches.
bool IsForEveryone(const v1::Event& event);

Row MakeRow(const CharacterView& character);

// Fills in `occupants` and `present` from the rows.
void ListOccupants(size_t slots, TickFrame& frame);

// Fills the exact members from the columns, as nearly as they allow.
void ExpandColumns(Row& row);

}  // namespace enfilade
