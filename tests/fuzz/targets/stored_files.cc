// Checksums would turn away nearly all that a fuzzer makes. So the input is a list of edits to a
// sound file, and most are made inside its chunks, which are then sealed again.

#include <filesystem>
#include <fstream>
#include <utility>

#include <google/protobuf/empty.pb.h>
#include <unistd.h>

#include "core/api/match.h"
#include "core/base/hash.h"
#include "core/io/stored/save_file.h"
#include "server/host/matches/playback.h"
#include "server/recording/recorder.h"
#include "tests/fuzz/targets.h"
#include "tests/fuzz/targets/small_match.h"

namespace enfilade {
namespace {

constexpr int kStoredTicks = 40;

class ScratchFile {
 public:
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }

 private:
  std::string path_ =
      std::filesystem::temp_directory_path() / ("enfilade-fuzz-" + std::to_string(getpid()));
};

struct PlainChunk {
  ChunkLabel label;
  std::string contents;
};

std::vector<PlainChunk> SoundChunks(FileKind kind) {
  const ScratchFile scratch;
  SerialExecutor executor;
  Match simulation(SmallModel(), 1);
  const std::unique_ptr<Recorder> recorder =
      Recorder::Open(scratch.path(), IfTaken::kReplace, simulation, {}).value();
  for (int tick = 0; tick < kStoredTicks; ++tick) {
    simulation.Step({}, executor);
    recorder->AddTick(simulation, {});
  }
  recorder->Close(simulation).IgnoreError();
  if (kind == FileKind::kSave) {
    unlink(scratch.path().c_str());
    WriteSave(scratch.path(), IfTaken::kReplace, simulation.Copy(), {}).IgnoreError();
  }

  const auto file = ChunkFile::Open(scratch.path(), "sound", kind).value();
  std::vector<PlainChunk> chunks;
  for (const ChunkFile::Chunk& chunk : file->chunks()) {
    google::protobuf::Empty any;  // It keeps the fields that it does not know.
    file->Read(chunk, any).IgnoreError();
    chunks.push_back({chunk.label, any.SerializeAsString()});
  }
  return chunks;
}

// Five bytes say where an edit goes, how many bytes it takes out and how many it puts in.
struct FileEdit {
  static constexpr size_t kHeadBytes = 5;

  uint8_t target;
  size_t offset;
  size_t removed;
  std::string_view added;

  void ApplyTo(std::string& bytes) const {
    bytes.replace(offset % (bytes.size() + 1), removed, added);
  }
};

std::vector<FileEdit> ReadEdits(std::string_view bytes) {
  std::vector<FileEdit> edits;
  while (bytes.size() >= FileEdit::kHeadBytes) {
    const auto at = [&](int i) -> size_t { return static_cast<uint8_t>(bytes[i]); };
    const std::string_view added = bytes.substr(FileEdit::kHeadBytes, at(4) % 16);
    // Most keep the length, since nested messages state theirs.
    const size_t removed = at(4) < 224 ? added.size() : at(3);
    edits.push_back(
        {static_cast<uint8_t>(at(0)), at(1) | at(2) << 8 | at(3) << 16, removed, added});
    bytes.remove_prefix(FileEdit::kHeadBytes + added.size());
  }
  return edits;
}

// The baked level has a checksum of its own, after its first line.
void ResealBakedLevel(std::string& contents) {
  v1::StoredLevel level;
  if (!level.ParseFromString(contents)) return;
  std::string& baked = *level.mutable_baked();
  const size_t checksum_at = baked.find('\n') + 1;
  const size_t body_at = checksum_at + HashText(0).size();
  if (body_at > baked.size()) return;
  baked.replace(checksum_at, body_at - checksum_at, HashText(HashBytes(baked.substr(body_at))));
  contents = level.SerializeAsString();
}

void WriteEdited(FileKind kind, std::vector<PlainChunk> chunks, std::string_view input,
                 const ScratchFile& scratch) {
  constexpr uint8_t kOfLabel = 224;
  constexpr uint8_t kOfWholeFile = 240;
  const std::vector<FileEdit> edits = ReadEdits(input);
  for (const FileEdit& edit : edits) {
    PlainChunk& chunk = chunks[edit.target % chunks.size()];
    if (edit.target < kOfLabel) {
      edit.ApplyTo(chunk.contents);
      if (chunk.label.kind == ChunkKind::kLevel) ResealBakedLevel(chunk.contents);
    } else if (edit.target < kOfWholeFile) {
      const auto bits = static_cast<uint32_t>(edit.offset);
      chunk.label = {static_cast<ChunkKind>(bits % 8), bits >> 3 & 3, bits >> 8};
    }
  }
  std::string file = EncodeSignature(kind);
  for (const PlainChunk& chunk : chunks) file += EncodeChunk(chunk.label, chunk.contents);
  file += EncodeChunk({ChunkKind::kEnd}, "");
  for (const FileEdit& edit : edits) {
    if (edit.target >= kOfWholeFile) edit.ApplyTo(file);
  }
  std::ofstream(scratch.path(), std::ios::binary) << file;
}

}  // namespace

bool FuzzSave(std::string_view bytes) {
  static const std::vector<PlainChunk> kSound = SoundChunks(FileKind::kSave);
  const ScratchFile scratch;
  WriteEdited(FileKind::kSave, kSound, bytes, scratch);
  SerialExecutor executor;
  return ReadSave(scratch.path(), "fuzzed.save", executor).ok();
}

bool FuzzRecording(std::string_view bytes) {
  static const std::vector<PlainChunk> kSound = SoundChunks(FileKind::kRecording);
  const ScratchFile scratch;
  WriteEdited(FileKind::kRecording, kSound, bytes, scratch);
  const auto recording = Recording::Open(scratch.path(), "fuzzed.rec");
  if (!recording.ok()) return false;
  const absl::StatusOr<std::shared_ptr<MatchSource>> source = Playback::Open("fuzzed", *recording);
  if (!source.ok()) return false;

  Playback& playback = *(*source)->Recorded("").value();
  bool plays = playback.SendLevel([](const v1::GetLevelResponse& /*part*/) { return true; }).ok();
  for (const v1::RecordedRound& round : playback.timeline().rounds()) {
    for (const uint32_t tick : {round.first_tick(), round.last_tick()})
      plays &= playback.Seek(TickOfRound(round.round(), tick), Instant()).ok();
  }
  return plays && Resimulation::Of(*recording).ok();
}

}  // namespace enfilade
