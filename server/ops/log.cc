#include "server/ops/log.h"

#include <memory>
#include <string>

#include <absl/strings/escaping.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

namespace enfilade {
namespace {

void WriteLog(spdlog::level::level_enum level, std::string_view message) {
  // Never destroyed, because gRPC's threads may log while the program exits.
  static spdlog::logger* const logger = [] {
    auto* made = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
    return made;
  }();
  // Clients choose some of this text, and must not be able to forge a line.
  std::string line;
  for (const char letter : message) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
    line += is_control ? absl::CHexEscape({&letter, 1}) : std::string(1, letter);
  }
  logger->log(level, spdlog::string_view_t(line));
}

}  // namespace

void LogInfo(std::string_view message) { WriteLog(spdlog::level::info, message); }
void LogWarning(std::string_view message) { WriteLog(spdlog::level::warn, message); }
void LogError(std::string_view message) { WriteLog(spdlog::level::err, message); }

}  // namespace enfilade
