// Records a match. The match's thread only hands over what each tick made; another encodes and
// writes it. If the disk fails, the recording stops and the match goes on.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "core/api/match.h"
#include "server/recording/recording_writer.h"
#include "server/replication/frame.h"

namespace enfilade {

class Recorder {
 public:
  // The recording's first round begins with the match's present state.
  static absl::StatusOr<std::unique_ptr<Recorder>> Open(const std::string& path, IfTaken if_taken,
                                                        const Match& simulation,
                                                        const Provenance& provenance);

  explicit Recorder(std::unique_ptr<RecordingWriter> writer);
  ~Recorder();

  const FileClaim& file() const { return writer_->file(); }
  // Why the recording has stopped early, if it has. Any thread may ask.
  absl::Status failure() const;

  // Call one after each step. The second is for a caller that has captured the frame already.
  void AddTick(const Match& simulation, std::vector<v1::Command> commands);
  void AddTick(const Match& simulation, std::vector<v1::Command> commands,
               std::shared_ptr<const TickFrame> frame, FrameEvents events);

  void NoteRetuning(const Match& simulation);
  void EndRound(const Match& simulation);
  void BeginRound(const Match& simulation,
                  v1::Keyframe::Cause cause = v1::Keyframe::CAUSE_NEW_ROUND);

  // Ends the round, and waits until all is written. An error says why the recording stopped early.
  absl::Status Close(const Match& simulation);

 private:
  using Job = std::function<absl::Status(RecordingWriter&)>;

  void AddKeyframe(const Match& simulation, v1::Keyframe::Cause cause);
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
