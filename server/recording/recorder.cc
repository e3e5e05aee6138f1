#include "server/recording/recorder.h"

#include "core/base/status.h"
#include "core/io/stored/recording.h"
#include "server/ops/log.h"
#include "server/ops/metrics.h"
#include "server/replication/capture.h"

namespace enfilade {
namespace {

// The writer's backlog is measured in frame rows, and this many are about 100 MB. Past it, the
// match waits. The next two give a tick's overhead, and a soldier in a keyframe, in rows.
constexpr size_t kMostWaitingRows = 500'000;
constexpr size_t kRowsForTick = 20;
constexpr size_t kRowsForSavedSoldier = 30;
constexpr Duration kPatienceWithDisk = std::chrono::seconds(10);
// The writer wakes this often, so that the match's thread need not wake it.
constexpr Duration kWriterNap = std::chrono::milliseconds(100);

}  // namespace

absl::StatusOr<std::unique_ptr<Recorder>> Recorder::Open(const std::string& path, IfTaken if_taken,
                                                         const Match& simulation,
                                                         const Provenance& provenance) {
  ASSIGN_OR_RETURN(auto writer,
                   RecordingWriter::Open(path, if_taken, *simulation.base_model(), provenance));
  auto recorder = std::make_unique<Recorder>(std::move(writer));
  const State& state = simulation.state();
  const bool is_new = state.tick == 0 && state.mission.tuning == Tuning();
  recorder->BeginRound(simulation,
                       is_new ? v1::Keyframe::CAUSE_NEW_ROUND : v1::Keyframe::CAUSE_LOADED);
  return recorder;
}

Recorder::Recorder(std::unique_ptr<RecordingWriter> writer)
    : writer_(std::move(writer)), thread_([this] { Work(); }) {}

Recorder::~Recorder() { Join(); }

absl::Status Recorder::failure() const {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Recorder::AddTick(const Match& simulation, std::vector<v1::Command> commands) {
  const Model& model = simulation.model();
  AddTick(simulation, std::move(commands), CaptureFrame(model, simulation.state(), round_),
          CaptureEvents(model, simulation.state()));
}

void Recorder::AddTick(const Match& simulation, std::vector<v1::Command> commands,
                       std::shared_ptr<const TickFrame> frame, FrameEvents events) {
  const State& state = simulation.state();
  RecordingWriter::Entry entry{std::move(commands), HashTick(state), std::move(frame),
                               std::move(events)};
  Post([entry = std::move(entry)](
           RecordingWriter& writer) mutable { return writer.AddTick(std::move(entry)); },
       kRowsForTick + state.slots());
  if (state.tick - keyframe_tick_ >= simulation.model().rules.rate.Ticks(kKeyframeSeconds))
    AddKeyframe(simulation, v1::Keyframe::CAUSE_UNSPECIFIED);
}

void Recorder::AddKeyframe(const Match& simulation, v1::Keyframe::Cause cause) {
  keyframe_tick_ = simulation.state().tick;
  const auto write =
      [round = round_, cause, moment = std::make_shared<Checkpoint>(simulation.Copy())](
          RecordingWriter& writer) { return writer.AddKeyframe(round, cause, *moment); };
  Post(write, kRowsForSavedSoldier * simulation.state().slots());
}

void Recorder::NoteRetuning(const Match& simulation) {
  AddKeyframe(simulation, v1::Keyframe::CAUSE_RETUNED);
}

void Recorder::EndRound(const Match& simulation) {
  if (simulation.state().tick != keyframe_tick_)
    AddKeyframe(simulation, v1::Keyframe::CAUSE_UNSPECIFIED);
}

void Recorder::BeginRound(const Match& simulation, v1::Keyframe::Cause cause) {
  ++round_;
  AddKeyframe(simulation, cause);
  AddTick(simulation, {}, CaptureFrame(simulation.model(), simulation.state(), round_), {});
}

absl::Status Recorder::Close(const Match& simulation) {
  if (!thread_.joinable()) return failure();
  EndRound(simulation);
  Post([](RecordingWriter& writer) { return writer.Close(); }, 0);
  Join();
  return failure();
}

void Recorder::Join() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void Recorder::Post(Job job, size_t weight) {
  std::unique_lock lock(mutex_);
  const auto has_room = [&] { return waiting_weight_ < kMostWaitingRows || !failure_.ok(); };
  if (!has_room()) changed_.notify_all();
  if (!changed_.wait_for(lock, kPatienceWithDisk, has_room))
    Fail(absl::UnavailableError(file().name() + ": the disk is too slow"));
  if (!failure_.ok()) return;
  jobs_.emplace_back(std::move(job), weight);
  waiting_weight_ += weight;
}

// The caller holds the lock.
void Recorder::Fail(const absl::Status& why) {
  if (!failure_.ok()) return;
  failure_ = why;
  jobs_.clear();
  CountRecordingFailure();
  LogError(MessageOf(why) + "; the recording stops here, and the match goes on");
}

void Recorder::Work() {
  std::unique_lock lock(mutex_);
  while (failure_.ok() && !(closing_ && jobs_.empty())) {
    if (jobs_.empty()) changed_.wait_for(lock, kWriterNap);
    std::pair<Job, size_t> job([](RecordingWriter& writer) { return writer.FlushIfStale(); }, 0);
    if (!jobs_.empty()) {
      job = std::move(jobs_.front());
      jobs_.pop_front();
    }
    lock.unlock();
    const absl::Status status = std::exchange(job.first, nullptr)(*writer_);
    lock.lock();
    waiting_weight_ -= job.second;
    if (!status.ok()) Fail(status);
    changed_.notify_all();
  }
}

}  // namespace enfilade
