// Notices when files are saved. It polls by path, which works for editors that replace a file as
// well as for those that write into it, and on shared folders.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace enfilade {

class FileWatch {
 public:
  // Call it just before the file is read, from any thread. It need not exist.
  void Add(const std::string& path);

  bool empty() const;

  // `on_change` runs on the watch's own thread, once the files have changed and then held still.
  void Start(std::function<void()> on_change);

  // Waits for a call in progress.
  void Stop() { thread_ = {}; }

 private:
  using Stamp = std::array<int64_t, 4>;

  static Stamp StampOf(const std::string& path);

  // Reads the files' stamps again, and returns whether any has changed.
  bool Restamp();

  mutable std::mutex mutex_;
  std::map<std::string, Stamp> stamps_;
  std::jthread thread_;
};

}  // namespace enfilade
