#include "core/io/stored/chunk_file.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "core/base/hash.h"
#include "core/base/status.h"

namespace enfilade {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kBrand = "ENFILADE";
constexpr std::string_view kRecordingMagic = "ENFILADE RECORD\n";
constexpr std::string_view kSaveMagic = "ENFILADE SAVE\n\n\n";
constexpr int kCompressionLevel = 3;
// Protobuf's limit.
constexpr uint64_t kLargestChunkBytes = std::numeric_limits<int32_t>::max();

struct Signature {
  std::array<char, 16> magic;
  uint32_t version;
  uint32_t checksum;
};

struct ChunkHead {
  ChunkLabel label;
  uint32_t packed_bytes;
  uint64_t packed_hash;
  uint32_t plain_bytes;
  uint32_t checksum;
};

static_assert(sizeof(Signature) == 24 && sizeof(ChunkHead) == 32);

// The checksum covers all of the head that comes before it.
template <typename Head>
uint32_t ChecksumOf(const Head& head) {
  return static_cast<uint32_t>(
      HashBytes({reinterpret_cast<const char*>(&head), offsetof(Head, checksum)}));
}

template <typename Head>
std::string Sealed(Head head) {
  head.checksum = ChecksumOf(head);
  return {reinterpret_cast<const char*>(&head), sizeof(head)};
}

template <typename Head>
std::optional<Head> Unsealed(const std::string& bytes) {
  Head head;
  std::memcpy(&head, bytes.data(), sizeof(head));
  return head.checksum == ChecksumOf(head) ? std::optional(head) : std::nullopt;
}

std::string_view MagicOf(FileKind kind) {
  return kind == FileKind::kSave ? kSaveMagic : kRecordingMagic;
}

std::optional<FileKind> KindOfMagic(std::string_view bytes) {
  for (const FileKind kind : {FileKind::kRecording, FileKind::kSave}) {
    size_t alike = 0;
    for (size_t i = 0; i < std::min(bytes.size(), MagicOf(kind).size()); ++i)
      alike += bytes[i] == MagicOf(kind)[i] ? 1 : 0;
    if (alike + 1 >= MagicOf(kind).size()) return kind;
  }
  return std::nullopt;
}

absl::Status CutShortAt(uint64_t offset) {
  return absl::OutOfRangeError(absl::StrFormat("it is cut short after byte %d", offset));
}

absl::Status DamagedAt(uint64_t offset) {
  return absl::DataLossError(absl::StrFormat("it is damaged in the chunk at byte %d", offset));
}

}  // namespace

const char* NounOf(FileKind kind) { return kind == FileKind::kSave ? "save" : "recording"; }

std::string EncodeSignature(FileKind kind, uint32_t version) {
  Signature signature{.version = version};
  std::ranges::copy(MagicOf(kind), signature.magic.begin());
  return Sealed(signature);
}

std::string EncodeChunk(ChunkLabel label, std::string_view contents) {
  std::string packed(ZSTD_compressBound(contents.size()), 0);
  const size_t size = ZSTD_compress(packed.data(), packed.size(), contents.data(), contents.size(),
                                    kCompressionLevel);
  // With room for the worst case, it can fail only for lack of memory.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(size);
  return Sealed(ChunkHead{label, static_cast<uint32_t>(size), HashBytes(packed),
                          static_cast<uint32_t>(contents.size())}) +
         packed;
}

std::optional<FileKind> KindOfSignature(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::string start(sizeof(Signature), 0);
  std::ifstream(path, std::ios::binary).read(start.data(), sizeof(Signature));
  return KindOfMagic(start);
}

std::optional<FileKind> KindOfStoredFile(const std::string& path) {
  if (const std::optional<FileKind> kind = KindOfSignature(path)) return kind;
  if (path.ends_with(".rec")) return FileKind::kRecording;
  return path.ends_with(".save") ? std::optional(FileKind::kSave) : std::nullopt;
}

struct ChunkFile::Packed {
  ChunkLabel label;
  uint32_t plain_bytes = 0;
  std::string bytes;
};

absl::StatusOr<std::unique_ptr<const ChunkFile>> ChunkFile::Open(const std::string& path,
                                                                 std::string name, FileKind kind) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return BadInput("%s: cannot read it: %s", name, std::generic_category().message(errno));
  std::unique_ptr<ChunkFile> file(new ChunkFile(descriptor, std::move(name)));
  struct stat facts{};
  if (fstat(descriptor, &facts) != 0 || !S_ISREG(facts.st_mode))
    return BadInput("%s: it is not a plain file", file->name_);
  file->bytes_ = facts.st_size;
  RETURN_IF_ERROR(Within(file->name_, file->CheckSignature(kind)));
  file->damage_ = file->FindChunks();
  return file;
}

ChunkFile::~ChunkFile() { close(descriptor_); }

// Returns fewer bytes if the file ends first.
std::string ChunkFile::BytesAt(uint64_t offset, uint64_t count) const {
  std::string bytes(std::min(count, bytes_ - std::min(offset, bytes_)), 0);
  for (size_t filled = 0; filled < bytes.size();) {
    const ssize_t more = pread(descriptor_, &bytes[filled], bytes.size() - filled,
                               static_cast<off_t>(offset + filled));
    if (more > 0) filled += more;
    if (more == 0 || (more < 0 && errno != EINTR)) bytes.resize(filled);
  }
  return bytes;
}

absl::Status ChunkFile::CheckSignature(FileKind kind) const {
  const std::string bytes = BytesAt(0, sizeof(Signature));
  if (bytes.empty()) return BadInput("it is empty");
  const bool begins_well = kBrand.starts_with(bytes.substr(0, kBrand.size()));
  if (bytes.size() < sizeof(Signature) && begins_well) return CutShortAt(bytes.size());
  const std::optional<FileKind> found = KindOfMagic(bytes);
  if (!found || bytes.size() < sizeof(Signature))
    return BadInput("it is not an Enfilade %s", NounOf(kind));
  if (found != kind) return BadInput("it is a %s, and not a %s", NounOf(*found), NounOf(kind));
  const std::optional<Signature> signature = Unsealed<Signature>(bytes);
  if (!signature) return absl::DataLossError("it is damaged in its first bytes");
  if (signature->version <= kFormatVersion) return absl::OkStatus();
  return BadInput("%s format %d is from a newer release of Enfilade; this one reads up to %d",
                  NounOf(kind), signature->version, kFormatVersion);
}

absl::StatusOr<ChunkFile::Packed> ChunkFile::PackedAt(uint64_t offset) const {
  const std::string sealed = BytesAt(offset, sizeof(ChunkHead));
  if (sealed.size() < sizeof(ChunkHead)) return CutShortAt(offset);
  const std::optional<ChunkHead> head = Unsealed<ChunkHead>(sealed);
  if (!head || head->plain_bytes > kLargestChunkBytes) return DamagedAt(offset);
  Packed packed{head->label, head->plain_bytes,
                BytesAt(offset + sizeof(ChunkHead), head->packed_bytes)};
  if (packed.bytes.size() < head->packed_bytes) return CutShortAt(offset);
  if (HashBytes(packed.bytes) != head->packed_hash) return DamagedAt(offset);
  return packed;
}

absl::Status ChunkFile::FindChunks() {
  for (uint64_t offset = sizeof(Signature);;) {
    ASSIGN_OR_RETURN(const Packed packed, PackedAt(offset));
    if (packed.label.kind == ChunkKind::kEnd) return absl::OkStatus();
    chunks_.push_back({packed.label, offset});
    offset += sizeof(ChunkHead) + packed.bytes.size();
  }
}

absl::Status ChunkFile::Read(const Chunk& chunk, google::protobuf::MessageLite& message) const {
  const absl::StatusOr<Packed> packed = PackedAt(chunk.offset);
  if (!packed.ok()) return Within(name_, packed.status());
  std::string plain(packed->plain_bytes, 0);
  const size_t size =
      ZSTD_decompress(plain.data(), plain.size(), packed->bytes.data(), packed->bytes.size());
  if (size == plain.size() && message.ParseFromString(plain)) return absl::OkStatus();
  return Within(name_, DamagedAt(chunk.offset));
}

absl::Status ChunkFile::ReadFirst(ChunkKind kind, google::protobuf::MessageLite& message) const {
  for (const Chunk& chunk : chunks_) {
    if (chunk.label.kind == kind) return Read(chunk, message);
  }
  return Within(name_,
                damage_.ok() ? absl::DataLossError("a chunk that it needs is missing") : damage_);
}

}  // namespace enfilade
