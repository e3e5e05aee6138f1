#include "clients/bots/report_text.h"

#include <absl/strings/str_format.h>
#include <google/protobuf/util/json_util.h>

namespace enfilade::bots {
namespace {

std::string MisbehaviorText(const char* name, const v1::MisbehaviorReport& report) {
  if (report.bots() == 0) return "";
  std::string text = absl::StrFormat("%-14s %d bots joined %d times and were dropped %d times\n",
                                     name, report.bots(), report.joins(), report.dropped());
  if (report.recoveries() > 0) {
    absl::StrAppendFormat(&text, "%-14s current within %.0f ms, after each of %d stalls\n", "",
                          report.slowest_recovery_ms(), report.recoveries());
  }
  for (const std::string& reason : report.reasons()) {
    absl::StrAppendFormat(&text, "%-14s %s\n", "", reason);
  }
  return text;
}

const char* LimitText(v1::RampReport::Limit limit) {
  switch (limit) {
    case v1::RampReport::LIMIT_GENERATOR:
      return "with more the bots themselves fell behind, so the server may hold more";
    case v1::RampReport::LIMIT_ERRORS:
      return "with more some were refused or dropped";
    case v1::RampReport::LIMIT_MAX_BOTS:
      return "that is --max-bots, so the server may hold more";
    default:
      return "with more the server fell behind";
  }
}

}  // namespace

std::string AsJson(const v1::BotsReport& report) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  options.always_print_primitive_fields = true;
  std::string json;
  google::protobuf::util::MessageToJsonString(report, &json, options);
  return json + "\n";
}

std::string AsText(const v1::BotsReport& report) {
  std::string text = absl::StrFormat(
      "connected      %d\n"
      "errors         %d\n"
      "snapshots      %d (%.2f%% delivered, %d skipped)\n"
      "inputs         %d\n"
      "snapshot age   %.2f ms median, %.2f ms p99\n"
      "input latency  %.2f ms median, %.2f ms p99\n"
      "received       %.0f bytes a bot a second\n"
      "kills          %d\n"
      "deaths         %d\n"
      "objectives     %d\n"
      "ticks          %.2f a second, of %d\n",
      report.connected(), report.errors(), report.snapshots(), 100 * report.delivered_share(),
      report.skipped_snapshots(), report.inputs(), report.snapshot_age_ms().p50(),
      report.snapshot_age_ms().p99(), report.input_latency_ms().p50(),
      report.input_latency_ms().p99(), report.bytes_per_bot_per_second(), report.kills(),
      report.deaths(), report.objectives(), report.ticks_per_second(), report.tick_rate());
  text += MisbehaviorText("stalled", report.stalled());
  text += MisbehaviorText("flooding", report.flooding());
  text += MisbehaviorText("churning", report.churning());
  if (report.has_ramp()) {
    absl::StrAppendFormat(&text, "most bots      %d; %s\n", report.ramp().most_bots(),
                          LimitText(report.ramp().limit()));
  }
  return text;
}

std::string AsText(const v1::RampReport::Step& step) {
  return absl::StrFormat("%4d bots: %.2f ticks a second, %.1f ms p99 age: %s%s\n", step.bots(),
                         step.ticks_per_second(), step.snapshot_age_p99_ms(),
                         step.failure().empty() ? "held" : step.failure(),
                         step.fell_behind() ? " (the bots fell behind)" : "");
}

}  // namespace enfilade::bots
