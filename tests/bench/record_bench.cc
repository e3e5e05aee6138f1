// What recording costs: in the tick, on the disk, and in seeking. docs/performance.md gives the
// method.
#include <filesystem>

#include <absl/strings/str_format.h>
#include <unistd.h>

#include "core/api/resimulation.h"
#include "server/recording/recorder.h"
#include "tests/bench/timing.h"
#include "tests/bench/town_scenario.h"

namespace enfilade {
namespace {

void MeasureRecording(int soldiers, int seconds, const std::string& path) {
  const std::shared_ptr<const Model> model = TownBattle(soldiers);
  const int hertz = model->rules.rate.hertz;
  SerialExecutor executor;
  Match plain(model, 1);
  Match recorded(model, 1);
  const auto recorder = Recorder::Open(path, IfTaken::kReplace, recorded, {"town"}).value();
  const auto opening_bytes = static_cast<double>(std::filesystem::file_size(path));

  // They take turns, a simulated second each, so that a busy moment of the machine hits both.
  double plain_ms = 0;
  double recorded_ms = 0;
  for (int second = 0; second < seconds; ++second) {
    for (int tick = 0; tick < hertz; ++tick)
      plain_ms += MillisecondsOf([&] { plain.Step({}, executor); });
    for (int tick = 0; tick < hertz; ++tick) {
      recorded_ms += MillisecondsOf([&] {
        recorded.Step({}, executor);
        recorder->AddTick(recorded, {});
      });
    }
  }
  recorder->Close(recorded).IgnoreError();

  const std::shared_ptr<const Recording> recording = Recording::Open(path, path).value();
  const double megabytes = (static_cast<double>(recording->file().bytes()) - opening_bytes) / 1e6;
  absl::PrintF("%d soldiers, %d s\n  tick           %+.1f%%\n", soldiers, seconds,
               100 * (recorded_ms / plain_ms - 1));
  absl::PrintF("  file           %.2f MB a minute, after %.1f MB of level\n",
               megabytes * 60 / seconds, opening_bytes / 1e6);

  const std::unique_ptr<Resimulation> resimulation = Resimulation::Of(recording).value();
  int64_t most_ticks = 0;
  double most_ms = 0;
  // Backwards, so that each seek starts afresh; and to the tick before each keyframe, which is the
  // worst.
  for (int tick = seconds * hertz - 1; tick > 0;
       tick -= static_cast<int>(kKeyframeSeconds) * hertz) {
    const int64_t before = resimulation->ticks_run();
    most_ms = std::max(most_ms, MillisecondsOf([&] {
                         (void)resimulation->At(TickOfRound(1, tick), executor).value();
                       }));
    most_ticks = std::max(most_ticks, resimulation->ticks_run() - before);
  }
  absl::PrintF("  longest seek   %.2f s of simulation, in %.0f ms\n",
               model->rules.rate.Seconds(most_ticks), most_ms);
}

}  // namespace
}  // namespace enfilade

int main() {
  const std::string path =
      std::filesystem::temp_directory_path() / absl::StrFormat("record_bench-%d.rec", getpid());
  enfilade::MeasureRecording(200, 600, path);
  enfilade::MeasureRecording(2000, 30, path);
  std::filesystem::remove(path);
}
