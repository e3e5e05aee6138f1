#include "core/io/stored/recording.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/sim/state.h"

namespace enfilade {
namespace {

constexpr int kMostMarks = 20'000;
// Marks must fit in one reply, and a script's can be large.
constexpr size_t kLargestMarkBytes = 160;

bool IsWorthAMark(const v1::Event& event) {
  return event.has_killed() || event.has_downed() || event.has_revived() ||
         event.has_player_joined() || event.has_player_left() || event.has_trigger_entered() ||
         event.has_used() || event.has_said() || event.has_signal() || event.has_emitted() ||
         event.has_prop_broken() || event.has_group_wiped_out() || event.has_script_error() ||
         event.has_definitions_changed() || event.has_match_ended() || event.has_door_changed() ||
         event.has_objective_changed() || event.has_round_began();
}

void AddMark(const v1::Event& event, v1::RecordedRound& round) {
  v1::Event& mark = *round.add_marks() = event;
  if (mark.ByteSizeLong() <= kLargestMarkBytes) return;
  const google::protobuf::Reflection& reflection = *v1::Event::GetReflection();
  reflection.MutableMessage(&mark, v1::Event::descriptor()->FindFieldByNumber(mark.kind_case()))
      ->Clear();
}

}  // namespace

v1::Moment TickOfRound(uint32_t round, uint32_t tick) {
  v1::Moment moment;
  moment.set_round(round);
  moment.set_tick(tick);
  return moment;
}

absl::StatusOr<std::shared_ptr<const Recording>> Recording::Open(const std::string& path,
                                                                 const std::string& name) {
  auto recording = std::make_shared<Recording>();
  ASSIGN_OR_RETURN(recording->file_, ChunkFile::Open(path, name, FileKind::kRecording));
  RETURN_IF_ERROR(recording->file_->ReadFirst(ChunkKind::kMatch, recording->match_));
  RETURN_IF_ERROR(recording->Survey());
  return recording;
}

absl::Status Recording::Survey() {
  timeline_.set_input(match_.input());
  timeline_.set_tick_rate(match_.info().tick_rate());
  timeline_.set_simulation_version(match_.simulation_version());
  timeline_.set_damage(MessageOf(file_->damage()));
  if (match_.simulation_version() != kSimulationVersion) {
    timeline_.set_cannot_resimulate(absl::StrFormat(
        "it was made by simulation version %d and this release has version %d, whose AI decides "
        "differently; it can be watched, but not verified, explained or branched",
        match_.simulation_version(), kSimulationVersion));
  }

  int marks = 0;
  v1::RecordedTicks ticks;
  for (const ChunkFile::Chunk& chunk : file_->chunks()) {
    if (chunk.label.kind != ChunkKind::kTicks) continue;
    RETURN_IF_ERROR(file_->Read(chunk, ticks));
    const auto follows = [&](const v1::RecordedTick& tick) { return Note(tick.snapshot(), marks); };
    if (ticks.ticks().empty() || !std::ranges::all_of(ticks.ticks(), follows) ||
        timeline_.tick_rate() == 0)
      return BadInput("%s: its ticks are out of order at byte %d", file_->name(), chunk.offset);
  }
  if (!timeline_.rounds().empty()) return absl::OkStatus();
  return BadInput("%s: it holds no whole tick%s", file_->name(),
                  file_->damage().ok() ? "" : ": " + timeline_.damage());
}

// Adds a snapshot to the timeline. Returns whether it follows on from the one before.
bool Recording::Note(const v1::Snapshot& snapshot, int& marks) {
  const auto rounds = static_cast<uint32_t>(timeline_.rounds_size());
  if (snapshot.round() == rounds + 1) {
    v1::RecordedRound& begun = *timeline_.add_rounds();
    begun.set_round(snapshot.round());
    begun.set_seed(snapshot.seed());
    begun.set_first_tick(snapshot.tick());
  } else if (rounds == 0 || snapshot.round() != rounds ||
             snapshot.tick() != timeline_.rounds().rbegin()->last_tick() + 1) {
    return false;
  }
  v1::RecordedRound& round = *timeline_.mutable_rounds()->rbegin();
  round.set_last_tick(snapshot.tick());
  round.set_ended(snapshot.ended());
  round.set_winner(snapshot.winner());
  for (const v1::Event& event : snapshot.events()) {
    if (event.has_killed()) round.set_deaths(round.deaths() + 1);
    if (IsWorthAMark(event) && ++marks <= kMostMarks) AddMark(event, round);
  }
  return true;
}

absl::Status Recording::CheckHolds(const v1::Moment& moment) const {
  if (moment.round() < 1 || moment.round() > timeline_.rounds().size())
    return BadInput("there is no round %d; the recording has 1 to %d", moment.round(),
                    timeline_.rounds_size());
  const v1::RecordedRound& round = timeline_.rounds(static_cast<int>(moment.round()) - 1);
  if (moment.tick() >= round.first_tick() && moment.tick() <= round.last_tick())
    return absl::OkStatus();
  return BadInput("there is no tick %d; round %d has %d to %d", moment.tick(), round.round(),
                  round.first_tick(), round.last_tick());
}

size_t Recording::LastChunk(ChunkKind kind, const v1::Moment& moment) const {
  const std::vector<ChunkFile::Chunk>& chunks = file_->chunks();
  for (size_t i = chunks.size(); i-- > 0;) {
    const ChunkLabel& label = chunks[i].label;
    if (label.kind == kind && label.round == moment.round() && label.tick <= moment.tick())
      return i;
  }
  return 0;
}

}  // namespace enfilade
