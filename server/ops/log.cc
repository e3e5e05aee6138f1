#include "server/ops/log.h"

#include <atomic>
#include <memory>
#include <string>

#include <absl/strings/escaping.h>
#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "core/base/status.h"

namespace enfilade {
namespace {

std::atomic<bool> log_is_json = false;

// Never destroyed, because gRPC's threads may log while the program exits.
spdlog::logger& TheLogger() {
  static spdlog::logger* const logger = [] {
    auto* made = new spdlog::logger("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$ %v");
    return made;
  }();
  return *logger;
}

std::string AsOneLine(std::string_view message) {
  std::string line;
  for (const char letter : message) {
    const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f';
    line += is_control ? absl::CHexEscape({&letter, 1}) : std::string(1, letter);
  }
  return line;
}

std::string AsJsonString(std::string_view message) {
  return nlohmann::json(message).dump(-1, ' ', /*ensure_ascii=*/true,
                                      nlohmann::json::error_handler_t::replace);
}

// Clients choose some of this text, and must not be able to forge a line or a field.
void WriteLog(spdlog::level::level_enum level, std::string_view message) {
  if (!TheLogger().should_log(level)) return;
  const std::string line = log_is_json ? AsJsonString(message) : AsOneLine(message);
  TheLogger().log(level, spdlog::string_view_t(line));
}

}  // namespace

absl::Status ConfigureLog(const std::string& format, const std::string& level) {
  if (format != "text" && format != "json") {
    return BadInput("--log-format: '%s' is not text or json", format);
  }
  if (level != "info" && level != "warning" && level != "error") {
    return BadInput("--log-level: '%s' is not info, warning or error", level);
  }
  TheLogger().set_level(spdlog::level::from_str(level));
  if (format == "json") {
    TheLogger().set_pattern(R"({"time": "%Y-%m-%dT%H:%M:%S.%eZ", "level": "%l", "message": %v})",
                            spdlog::pattern_time_type::utc);
    log_is_json = true;
  }
  return absl::OkStatus();
}

bool LogIsJson() { return log_is_json; }

void LogInfo(std::string_view message) { WriteLog(spdlog::level::info, message); }
void LogWarning(std::string_view message) { WriteLog(spdlog::level::warn, message); }
void LogError(std::string_view message) { WriteLog(spdlog::level::err, message); }

}  // namespace enfilade
