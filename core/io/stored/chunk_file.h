// The container of recordings and saves: a signature, and then checksummed zstd chunks.
// docs/recordings.md gives the layout.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <absl/status/statusor.h>
#include <google/protobuf/message_lite.h>

#include "core/base/ticks.h"

namespace enfilade {

enum class FileKind : uint8_t { kRecording, kSave };

// "recording" or "save".
const char* NounOf(FileKind kind);

// The version of both recordings and saves. A reader skips fields and kinds of chunk that it does
// not know, so only a change of meaning raises it.
inline constexpr uint32_t kFormatVersion = 1;

// Files hold these numbers.
enum class ChunkKind : uint32_t {
  kMatch = 1,        // StoredMatch
  kLevel = 2,        // StoredLevel
  kLevelPart = 3,    // GetLevelResponse
  kKeyframe = 4,     // Keyframe
  kTicks = 5,        // RecordedTicks
  kEnd = 6,          // Nothing: the file was closed in good order.
  kDefinitions = 7,  // StoredDefinitions, which hold from here on
};

struct ChunkLabel {
  ChunkKind kind = ChunkKind::kEnd;
  uint32_t round = 0;
  uint32_t tick = 0;  // The first tick in the chunk.
};

std::string EncodeSignature(FileKind kind, uint32_t version = kFormatVersion);
std::string EncodeChunk(ChunkLabel label, std::string_view contents);

// Judges by the file's first bytes, even if one of them is damaged.
std::optional<FileKind> KindOfSignature(const std::string& path);
// The same, or else by its extension.
std::optional<FileKind> KindOfStoredFile(const std::string& path);

class ChunkFile {
 public:
  struct Chunk {
    ChunkLabel label;
    uint64_t offset = 0;
  };

  // Finds the chunks that are whole, up to the first that is not. Errors call the file `name`.
  static absl::StatusOr<std::unique_ptr<const ChunkFile>> Open(const std::string& path,
                                                               std::string name, FileKind kind);

  ChunkFile(const ChunkFile&) = delete;
  ChunkFile& operator=(const ChunkFile&) = delete;
  ~ChunkFile();

  const std::string& name() const { return name_; }
  uint64_t bytes() const { return bytes_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }

  // Why the chunks end early: OutOfRange if the file was cut short, and DataLoss if it is damaged.
  const absl::Status& damage() const { return damage_; }

  // Any thread may call these.
  absl::Status Read(const Chunk& chunk, google::protobuf::MessageLite& message) const;
  absl::Status ReadFirst(ChunkKind kind, google::protobuf::MessageLite& message) const;

 private:
  struct Packed;

  ChunkFile(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  std::string BytesAt(uint64_t offset, uint64_t count) const;
  absl::Status CheckSignature(FileKind kind) const;
  absl::StatusOr<Packed> PackedAt(uint64_t offset) const;
  absl::Status FindChunks();

  int descriptor_;
  std::string name_;
  uint64_t bytes_ = 0;
  std::vector<Chunk> chunks_;
  absl::Status damage_;
};

}  // namespace enfilade
