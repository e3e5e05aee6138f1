// Records a match. The match's thread only hands over what each tick made; another encodes and
// writes it. If the disk fails, the recording stops and the match goes on.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "core/sim/simulation.h"
#include "server/match/frame.h"
#include "server/match/recording_writer.h"

namespace enfilade {

class Recorder {
 public:
  // The first round begins with the simulation's present state.
  static absl::StatusOr<std::unique_ptr<Recorder>> Open(const std::string& path, IfTaken if_taken,
                                                        const Simulation& simulation,
                                                        const Provenance& provenance);

  explicit Recorder(std::unique_ptr<RecordingWriter> writer);
  ~Recorder();

  const FileClaim& file() const { return writer_->file(); }
  // Why the recording has stopped early, if it has. Any thread may ask.
  absl::Status failure() const;

  // After each step. The second is for those who have captured the tick already.
  void AddTick(const Simulation& simulation, std::vector<v1::Command> commands);
  void AddTick(const Simulation& simulation, std::vector<v1::Command> commands,
               std::shared_ptr<const TickFrame> frame, FrameEvents events);

  void NoteRetuning(const Simulation& simulation);
  void EndRound(const Simulation& simulation);
  void BeginRound(const Simulation& simulation,
                  v1::Keyframe::Cause cause = v1::Keyframe::CAUSE_NEW_ROUND);

  // Ends the round, and waits until all is written. An error says why the recording stopped early.
  absl::Status Close(const Simulation& simulation);

 private:
  using Job = std::function<absl::Status(RecordingWriter&)>;

  void AddKeyframe(const Simulation& simulation, v1::Keyframe::Cause cause);
  void Post(Job job, size_t weight);
  void Work();
  void Fail(const absl::Status& why);
  void Join();

  const std::unique_ptr<RecordingWriter> writer_;
  uint32_t round_ = 0;
  Tick keyframe_tick_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<Job, size_t>> jobs_;
  size_t waiting_weight_ = 0;  // In rows of frames.
  bool closing_ = false;
  absl::Status failure_;
  std::thread thread_;
};

}  // namespace enfilade
