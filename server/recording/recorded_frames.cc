#include "server/recording/recorded_frames.h"

#include <algorithm>
#include <map>

#include "core/base/status.h"

namespace enfilade {
namespace {

using Columns = v1::CompactCharacters;

// Takes a list's entries in turn, and zeros once they run out.
template <typename List>
class Cursor {
 public:
  explicit Cursor(const List& list) : list_(list) {}
  bool HasMore() const { return next_ < list_.size(); }
  typename List::value_type Next() {
    return next_ < list_.size() ? list_.Get(next_++) : typename List::value_type();
  }

 private:
  const List& list_;
  int next_ = 0;
};

Vec3 NextVector(Cursor<google::protobuf::RepeatedField<int32_t>>& numbers, float steps_per_unit) {
  Vec3 vector;
  for (int axis = 0; axis < 3; ++axis)
    vector[axis] = static_cast<float>(numbers.Next()) / steps_per_unit;
  return vector;
}

void ApplyDifferences(const v1::CompactCharacters& compact, std::map<uint32_t, Row>& rows) {
  for (const uint32_t id : compact.left_ids()) rows.erase(id);
  Cursor masks(compact.masks());
  Cursor differences(compact.differences());
  Cursor names(compact.names());
  Cursor part_counts(compact.part_counts());
  Cursor parts(compact.parts());
  uint32_t id = 0;
  for (const uint32_t step : compact.id_steps()) {
    id += step;
    const auto [entry, is_new] = rows.try_emplace(id, Row{.id = id});
    Row& row = entry->second;
    if (is_new) {
      row.name = names.Next();
      row.parts.resize(std::min<size_t>(part_counts.Next(), compact.parts_size()));
      for (uint32_t& part : row.parts) part = parts.Next();
    }
    for (uint32_t mask = masks.Next(), column = 0; mask != 0; mask >>= 1, ++column) {
      const int64_t difference = (mask & 1) != 0 ? differences.Next() : 0;
      if (column < kColumnCount)
        row.columns[column] = static_cast<int32_t>(row.columns[column] + difference);
    }
  }
}

bool FitsTables(const v1::MatchInfo& info, const Row& row) {
  const auto is_below = [&](Column column, int count) {
    return row[column] >= 0 && row[column] < count;
  };
  return is_below(Columns::COLUMN_FACTION, info.factions_size()) &&
         is_below(Columns::COLUMN_ARCHETYPE, info.archetypes_size()) &&
         is_below(Columns::COLUMN_ANIMATION, info.animations_size()) &&
         is_below(Columns::COLUMN_WEAPON, info.weapons_size() + 1) &&
         is_below(Columns::COLUMN_SKILL, info.skills_size() + 1) &&
         std::ranges::all_of(row.parts, [&](uint32_t part) { return part < info.parts().size(); });
}

absl::Status ReadStandings(const v1::MatchInfo& info, const v1::Snapshot& snapshot,
                           TickFrame& frame) {
  if (snapshot.scores_size() > info.factions_size()) return BadInput("it has a score too many");
  frame.seed = snapshot.seed();
  frame.ended = snapshot.ended();
  frame.winner = snapshot.winner();
  frame.players_awaited = static_cast<int>(snapshot.players_awaited());
  if (snapshot.has_start_tick()) frame.start_tick = snapshot.start_tick();
  frame.standing_blockers.assign(snapshot.standing_blockers().begin(),
                                 snapshot.standing_blockers().end());
  for (const v1::Score& score : snapshot.scores()) {
    frame.scores.push_back({static_cast<int>(score.alive()), static_cast<int>(score.deaths()),
                            static_cast<int>(score.kills()), score.shots(), score.hits(),
                            score.score()});
  }
  for (const v1::Caption& caption : snapshot.captions())
    frame.captions.push_back({caption.name(), caption.text()});
  return absl::OkStatus();
}

// `fields` are those of the tick before, to begin with.
void ReadMode(const v1::Snapshot& snapshot, ModeFields& fields) {
  v1::Snapshot status;
  if (snapshot.has_mode()) *status.mutable_mode() = snapshot.mode();
  if (!snapshot.same_mode()) fields.status = ShareField(std::move(status));
  v1::Snapshot objectives;
  *objectives.mutable_objectives() = snapshot.objectives();
  if (!snapshot.same_objectives()) fields.objectives = ShareField(std::move(objectives));
  v1::Snapshot scoreboard;
  if (snapshot.has_scoreboard()) *scoreboard.mutable_scoreboard() = snapshot.scoreboard();
  if (!snapshot.same_scoreboard()) fields.scoreboard = ShareField(std::move(scoreboard));
}

absl::Status ReadGrenadesAndSmoke(const v1::MatchInfo& info, const v1::CompactEffects& effects,
                                  TickFrame& frame) {
  for (Cursor numbers(effects.grenades()); numbers.HasMore();) {
    ProjectileView& grenade = frame.grenades.emplace_back();
    grenade.kind = numbers.Next();
    if (grenade.kind < 0 || grenade.kind >= info.grenades_size())
      return BadInput("it has an unknown grenade");
    grenade.position = NextVector(numbers, kStepsInMeter);
    grenade.velocity = NextVector(numbers, kStepsInSpeed);
    grenade.burst_tick = numbers.Next();
  }
  for (Cursor numbers(effects.smoke_clouds()); numbers.HasMore();) {
    SmokeView& smoke = frame.smoke.emplace_back();
    smoke.center = NextVector(numbers, kStepsInMeter);
    smoke.radius_meters = static_cast<float>(numbers.Next()) / kStepsInMeter;
    smoke.density = static_cast<float>(numbers.Next()) / kStepsInDensity;
  }
  return absl::OkStatus();
}

absl::Status ReadItems(const v1::MatchInfo& info, const v1::CompactEffects& effects,
                       TickFrame& frame) {
  for (Cursor numbers(effects.items()); numbers.HasMore();) {
    const int pickup = numbers.Next();
    const int weapon = numbers.Next();
    if (pickup > info.pickups_size() || weapon > info.weapons_size())
      return BadInput("it has an unknown item");
    ItemView& item = frame.items.emplace_back();
    if (pickup > 0) item.pickup = pickup - 1;
    if (weapon > 0) item.weapon = weapon - 1;
    item.position = NextVector(numbers, kStepsInMeter);
  }
  return absl::OkStatus();
}

const std::string& OtherParty(const v1::Event& event) {
  return event.has_damaged() ? event.damaged().by() : event.shot().hit();
}

FrameEvents ReadEvents(const v1::Snapshot& snapshot, const TickFrame& frame) {
  std::map<std::string_view, FrameEvent::Party> parties;
  if (!snapshot.events().empty()) {
    for (const Row& row : frame.rows) parties[row.name] = {row.id, row.faction(), row.position};
  }
  FrameEvents events;
  for (const v1::Event& event : snapshot.events())
    events.push_back({event, parties[event.actor()], parties[OtherParty(event)]});
  return events;
}

}  // namespace

absl::StatusOr<std::vector<RecordedFrame>> DecodeFrames(const v1::MatchInfo& info,
                                                        const v1::RecordedTicks& ticks) {
  std::vector<RecordedFrame> frames;
  std::map<uint32_t, Row> rows;
  ModeFields mode;
  for (const v1::RecordedTick& tick : ticks.ticks()) {
    const v1::Snapshot& snapshot = tick.snapshot();
    TickFrame frame{.round = snapshot.round(), .tick = snapshot.tick()};
    RETURN_IF_ERROR(ReadStandings(info, snapshot, frame));
    RETURN_IF_ERROR(ReadGrenadesAndSmoke(info, snapshot.effects(), frame));
    RETURN_IF_ERROR(ReadItems(info, snapshot.effects(), frame));
    ReadMode(snapshot, mode);
    frame.mode = mode;
    ApplyDifferences(snapshot.compact(), rows);
    frame.rows.reserve(rows.size());
    for (auto& [id, row] : rows) {
      if (!FitsTables(info, row)) return BadInput("a character points outside its tables");
      ExpandColumns(row);
      frame.rows.push_back(row);
    }
    FrameEvents events = ReadEvents(snapshot, frame);
    frames.push_back({std::move(frame), std::move(events)});
  }
  return frames;
}

}  // namespace enfilade
