// Recordings and saves, as files.
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>

#include "core/base/serial/wire.h"
#include "core/base/status.h"
#include "core/base/system/files.h"
#include "core/base/system/output_file.h"
#include "core/base/system/thread_pool.h"
#include "core/base/trig.h"
#include "core/io/stored/save_file.h"
#include "enfilade/v1/control_service.pb.h"
#include "server/host/matches/playback.h"
#include "server/recording/recorder.h"
#include "server/replication/capture.h"
#include "tests/support/battle.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

constexpr char kEndlessFight[] = R"(
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [-8, 0, -8], respawn_seconds: 1}]
spawns:
  - {name: red, faction: red, at: [0, 0, -8], count: 2, squad_size: 2, radius: 1, respawn_seconds: 1, advance_to: [0, 0, 8]}
  - {name: blue, faction: blue, at: [0, 0, 8], count: 2, radius: 1, respawn_seconds: 1, advance_to: [0, 0, -8]}
)";

class StoredFiles : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove(path); }

  // A player walks in a circle. Returns the hash of the whole state after each tick.
  std::vector<uint64_t> Record(int ticks) {
    Match simulation(model, 5);
    const auto recorder =
        Recorder::Open(path, IfTaken::kReplace, simulation, {"fight.yaml"}).value();
    std::vector<uint64_t> hashes = {HashState(simulation.state())};
    for (int tick = 1; tick <= ticks; ++tick) {
      const std::string input = absl::StrFormat(
          "set_input {player: 'p' input {move_x: %f facing: %d}}", SinDegrees(tick), tick % 360);
      const std::vector commands = {
          ParseCommand(tick == 1 ? "join_player {name: 'p' faction: 'red'}" : input)};
      simulation.Step(commands, executor);
      recorder->AddTick(simulation, commands);
      hashes.push_back(HashState(simulation.state()));
    }
    EXPECT_TRUE(recorder->Close(simulation).ok());
    last = simulation.Copy();
    return hashes;
  }

  // Changes every chunk of one kind, and gives the file good checksums again. It also adds a chunk
  // of an unknown kind, which readers must pass over.
  template <typename Contents>
  void Rewrite(FileKind file_kind, ChunkKind kind, const std::function<void(Contents&)>& change) {
    const auto file = ChunkFile::Open(path, "f", file_kind).value();
    std::string bytes = EncodeSignature(file_kind);
    for (const ChunkFile::Chunk& chunk : file->chunks()) {
      v1::ListMatchesRequest opaque;  // It has no fields, and so keeps all that it is given.
      ASSERT_TRUE(file->Read(chunk, opaque).ok());
      std::string contents = opaque.SerializeAsString();
      if (Contents message; chunk.label.kind == kind && message.ParseFromString(contents)) {
        change(message);
        contents = message.SerializeAsString();
      }
      bytes += EncodeChunk(chunk.label, contents);
    }
    ASSERT_TRUE(WriteWholeFile(path, bytes + EncodeChunk({static_cast<ChunkKind>(99)}, "later") +
                                         EncodeChunk({ChunkKind::kEnd}, ""))
                    .ok());
  }

  std::shared_ptr<const Recording> Opened() const { return Recording::Open(path, "f").value(); }
  std::string Bytes() const { return DiskFiles().Read(path, 1 << 30).value(); }

  // Tries the file cut at every length, and with each byte flipped.
  void ForEachDamage(const std::function<void()>& open) const {
    const std::string whole = Bytes();
    std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
    for (size_t at = whole.size(); at-- > 0 && !HasFailure();) {
      SCOPED_TRACE(at);
      file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(~whole[at])).flush();
      open();
      std::filesystem::resize_file(path, at);
      open();
    }
  }

  static Mesh SmallYard() {
    Mesh mesh = GroundWith({{{-20, 0, -1}, {20, 1.1F, 1}}});
    for (Vec3& vertex : mesh.vertices) vertex *= Vec3(0.2F, 1, 0.2F);
    return mesh;
  }

  // The save plays on, and people still die.
  void ExpectGoesOn(Save save) {
    EXPECT_EQ(save.checkpoint.state.tick, last.state.tick);
    EXPECT_EQ(save.checkpoint.state.world.bodies[0].health, last.state.world.bodies[0].health);
    EXPECT_LT(Distance(save.checkpoint.state.world.bodies[0].position(),
                       last.state.world.bodies[0].position()),
              0.5);
    Match simulation(save.checkpoint.model, std::move(save.checkpoint.state));
    for (int tick = 0; tick < 900; ++tick) simulation.Step({}, executor);
    EXPECT_GT(simulation.state().scores[1].deaths, last.state.scores[1].deaths);
  }

  const std::string path = absl::StrFormat("%s/enfilade-%d.stored", testing::TempDir(), getpid());
  const std::shared_ptr<const Model> model = ModelFromYaml(SmallYard(), kEndlessFight);
  SerialExecutor executor;
  Checkpoint last;
};

TEST_F(StoredFiles, AnyTickIsReachedWithinThirtySecondsOfSimulation) {
  const std::vector<uint64_t> hashes = Record(2900);
  const auto resimulation = Resimulation::Of(Opened()).value();
  for (const uint32_t tick : {2900, 0, 899, 900, 901, 2699, 1500, 1501, 1799, 30}) {
    const int64_t before = resimulation->ticks_run();
    EXPECT_EQ(HashState(resimulation->At(TickOfRound(1, tick), executor).value().state),
              hashes[tick]);
    EXPECT_LT(resimulation->ticks_run() - before, tick == 1501 ? 2 : 900);
  }
  EXPECT_THAT(MessageOf(resimulation->At(TickOfRound(1, 2901), executor).status()),
              HasSubstr("has 0 to 2900"));
}

TEST_F(StoredFiles, ATamperedInputIsReportedAtItsTick) {
  Record(100);
  ThreadPool pool(3);
  EXPECT_EQ(Resimulation::Of(Opened()).value()->Verify(pool, nullptr)->ticks(), 100);
  Rewrite<v1::RecordedTicks>(FileKind::kRecording, ChunkKind::kTicks, [](v1::RecordedTicks& ticks) {
    for (v1::RecordedTick& tick : *ticks.mutable_ticks()) {
      if (tick.snapshot().tick() == 12)
        tick.mutable_commands(0)->mutable_set_input()->mutable_input()->set_move_z(0.01F);
    }
  });
  EXPECT_EQ(Resimulation::Of(Opened()).value()->Verify(pool, nullptr)->first_difference().tick(),
            12);
}

TEST_F(StoredFiles, PlaybackShowsWhatHappenedEvenInAnotherSimulationVersion) {
  Record(200);
  Rewrite<v1::StoredMatch>(FileKind::kRecording, ChunkKind::kMatch, [](v1::StoredMatch& match) {
    match.set_simulation_version(kSimulationVersion + 1);
  });
  const std::shared_ptr<MatchSource> source = Playback::Open("", Opened()).value();
  for (int tick = 0; tick < 210; ++tick) source->Advance(executor, {});
  const auto truth = CaptureFrame(*model, last.state, 1);
  ASSERT_EQ(source->PresentFrame()->rows.size(), truth->rows.size());
  for (size_t i = 0; i < truth->rows.size(); ++i)
    EXPECT_EQ(source->PresentFrame()->rows[i].columns, truth->rows[i].columns);
  EXPECT_THAT(MessageOf(source->CheckpointAt(nullptr).value()().status()),
              HasSubstr("simulation version"));
}

TEST_F(StoredFiles, ARecordingThatIsCutOrDamagedAnywhereSaysSo) {
  Record(65);
  int opened = 0;
  ForEachDamage([&] {
    const auto recording = Recording::Open(path, "f");
    opened += recording.ok() ? 1 : 0;
    const std::string message =
        recording.ok() ? (*recording)->timeline().damage() : MessageOf(recording.status());
    EXPECT_TRUE(message.find("cut short") != std::string::npos ||
                message.find("damaged") != std::string::npos || message == "f: it is empty" ||
                message == "f: it is not an Enfilade recording")
        << message;
  });
  EXPECT_GT(opened, 1000);
}

TEST_F(StoredFiles, ASaveThatIsCutOrDamagedAnywhereIsRefused) {
  ASSERT_TRUE(WriteSave(path, IfTaken::kReplace, Match(model, 1).Copy(), {}).ok());
  ForEachDamage([&] {
    EXPECT_TRUE(MessageOf(ReadSave(path, "f", executor).status()).starts_with("f: it is "));
  });
}

TEST_F(StoredFiles, ANewerFormatIsRefusedByName) {
  ASSERT_TRUE(WriteWholeFile(path, EncodeSignature(FileKind::kSave, kFormatVersion + 1)).ok());
  EXPECT_THAT(MessageOf(ReadSave(path, "f", executor).status()),
              HasSubstr("save format 2 is from a newer release"));
  EXPECT_THAT(MessageOf(Recording::Open(path, "f").status()),
              HasSubstr("is a save, and not a recording"));
}

TEST_F(StoredFiles, ASaveLoadsWithAFieldOfItsStateMissingAndAnotherAdded) {
  Record(150);
  std::filesystem::remove(path);
  // Tags of State's fields. No field has 0.
  for (const uint32_t missing : {0, 3, 5, 8, 9, 10, 11, 12, 13, 15, 16, 17, 18, 19, 20}) {
    SCOPED_TRACE(missing);
    ASSERT_TRUE(WriteSave(path, IfTaken::kReplace, last, {}).ok());
    Rewrite<v1::Keyframe>(FileKind::kSave, ChunkKind::kKeyframe, [&](v1::Keyframe& keyframe) {
      WireWriter writer;
      writer.Bytes(500, "from a later release");
      for (std::string_view bytes = keyframe.state(); !bytes.empty();) {
        const WireField field = ReadWireField(bytes).value();
        if (field.tag == missing) continue;
        field.type == WireType::kBytes ? writer.Bytes(field.tag, field.bytes)
                                       : writer.Number(field.tag, field.type, field.bits);
      }
      keyframe.set_state(writer.Take());
    });
    const Save save = ReadSave(path, "f", executor).value();
    // This match has no zones, mission or mode to lose.
    const bool was_empty = (missing == 5 && last.state.events.empty()) || missing == 15 ||
                           missing == 17 || missing == 19;
    EXPECT_EQ(HashState(save.checkpoint.state) == HashState(last.state), missing == 0 || was_empty);
    ExpectGoesOn(save);
  }
}

TEST_F(StoredFiles, DefinitionsThatLackWhatAPresetNamesAreRefused) {
  const std::function<void(v1::StoredMatch&)> lose_rifleman = [](v1::StoredMatch& match) {
    v1::Scenario& scenario = *match.mutable_definitions()->mutable_scenario();
    const v1::Archetype player = scenario.archetypes().at("player");
    scenario.clear_archetypes();
    (*scenario.mutable_archetypes())["player"] = player;
    (*scenario.mutable_archetypes())["player"].clear_extends();
  };
  Record(1);
  Rewrite(FileKind::kRecording, ChunkKind::kMatch, lose_rifleman);
  EXPECT_THAT(MessageOf(Resimulation::Of(Opened()).status()), HasSubstr("rifleman"));

  std::filesystem::remove(path);
  ASSERT_TRUE(WriteSave(path, IfTaken::kReplace, last, {}).ok());
  Rewrite(FileKind::kSave, ChunkKind::kMatch, lose_rifleman);
  EXPECT_THAT(MessageOf(ReadSave(path, "f", executor).status()), HasSubstr("rifleman"));
}

TEST_F(StoredFiles, ASaveOfAnOlderBakeThatCanBeReadGoesOnWithIt) {
  Record(150);
  std::filesystem::remove(path);
  ASSERT_TRUE(WriteSave(path, IfTaken::kReplace, last, {}).ok());
  Rewrite<v1::StoredLevel>(FileKind::kSave, ChunkKind::kLevel, [](v1::StoredLevel& level) {
    level.set_bake_version(3);
    level.set_cell_size(0.3F);  // A second bake would show.
  });
  const Save save = ReadSave(path, "f", executor).value();
  EXPECT_EQ(save.checkpoint.model->level->hash(), model->level->hash());
  EXPECT_EQ(HashState(save.checkpoint.state), HashState(last.state));
}

TEST_F(StoredFiles, ASaveOfAnOlderBakeIsBakedAndPlannedAgain) {
  Record(150);
  std::filesystem::remove(path);
  ASSERT_TRUE(WriteSave(path, IfTaken::kReplace, last, {}).ok());
  Rewrite<v1::StoredLevel>(FileKind::kSave, ChunkKind::kLevel, [](v1::StoredLevel& level) {
    level.set_bake_version(1);
    level.set_baked("in a form that nobody reads now");
    level.set_cell_size(0.3F);
  });
  const Save save = ReadSave(path, "f", executor).value();
  EXPECT_NE(save.checkpoint.model->level->hash(), model->level->hash());
  EXPECT_THAT(save.warnings, testing::ElementsAre(HasSubstr("plan their routes")));
  ExpectGoesOn(save);
}

}  // namespace
}  // namespace enfilade
