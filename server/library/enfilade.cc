// The border between C and the host. It checks pointers, and lets nothing but a status out.
#include "server/library/enfilade.h"

#include <algorithm>
#include <array>
#include <cfenv>
#include <clocale>
#include <exception>
#include <filesystem>
#include <initializer_list>
#include <new>
#include <string_view>

#include "core/base/status.h"
#include "server/library/local_host.h"

namespace enfilade {

// It needs no memory, so it can say that there is none.
class ErrorText {
 public:
  void Set(std::string_view text) { letters_[text.copy(letters_.data(), letters_.size() - 1)] = 0; }
  const char* c_str() const { return letters_.data(); }

 private:
  std::array<char, 8192> letters_{};
};

namespace {

thread_local ErrorText error_without_host;

// A game may have set a locale, or have floats flushed to zero or trapped, and any of those would
// change a match. While this lives, the thread has the defaults, which new threads inherit.
class DefaultSettings {
 public:
  DefaultSettings() {
    static const locale_t kPlain = newlocale(LC_ALL_MASK, "C", nullptr);
    locale_ = uselocale(kPlain);
    fegetmode(&float_modes_);
    fesetmode(FE_DFL_MODE);
  }
  DefaultSettings(const DefaultSettings&) = delete;
  DefaultSettings& operator=(const DefaultSettings&) = delete;
  ~DefaultSettings() {
    fesetmode(&float_modes_);
    uselocale(locale_);
  }

 private:
  locale_t locale_;
  femode_t float_modes_{};
};

struct Argument {
  const char* name;
  const void* pointer;
  bool is_needed = true;
};

// Runs `work`, unless an argument that is needed is null.
template <typename Work>
int Attempt(ErrorText& error, std::initializer_list<Argument> arguments, Work work) noexcept {
  try {
    const DefaultSettings defaults;
    const auto* missing = std::ranges::find_if(
        arguments, [](const Argument& one) { return one.is_needed && one.pointer == nullptr; });
    const absl::Status status =
        missing == arguments.end() ? work() : BadInput("`%s` is a null pointer", missing->name);
    error.Set({status.message().data(), status.message().size()});
    return status.raw_code();
  } catch (const std::bad_alloc&) {
    error.Set("there is not enough memory");
    return static_cast<int>(absl::StatusCode::kResourceExhausted);
  } catch (const std::exception& failure) {
    error.Set(failure.what());
  } catch (...) {
    error.Set("an unknown exception");
  }
  return static_cast<int>(absl::StatusCode::kInternal);
}

absl::Status CheckOptions(const enfilade_options& options) {
  constexpr uint32_t kMostThreads = 1024;
  if (options.threads > kMostThreads)
    return BadInput("threads is %d, and must be from 0 to %d", options.threads, kMostThreads);
  std::error_code ignored;
  if (options.content_folder != nullptr &&
      !std::filesystem::is_directory(options.content_folder, ignored))
    return BadInput("the content folder '%s' is not a folder", options.content_folder);
  return absl::OkStatus();
}

}  // namespace
}  // namespace enfilade

struct enfilade_host {  // NOLINT(readability-identifier-naming)
  explicit enfilade_host(const enfilade_options& options) : local(options) {}

  enfilade::LocalHost local;
  std::string reply;
  enfilade::ErrorText error;
};

namespace enfilade {
namespace {

ErrorText& ErrorOf(enfilade_host* host) {
  return host != nullptr ? host->error : error_without_host;
}

}  // namespace
}  // namespace enfilade

using enfilade::Attempt;
using enfilade::ErrorOf;
using enfilade::WireFormat;

const char* enfilade_version() { return ENFILADE_VERSION; }

enfilade_host* enfilade_host_create() {
  const enfilade_options options{.threads = 1};
  enfilade_host* host = nullptr;
  enfilade_host_create_with(&options, &host);
  return host;
}

int enfilade_host_create_with(const enfilade_options* options, enfilade_host** host) {
  if (host != nullptr) *host = nullptr;
  return Attempt(ErrorOf(nullptr), {{"options", options}, {"host", host}}, [&] {
    RETURN_IF_ERROR(enfilade::CheckOptions(*options));
    *host = new enfilade_host(*options);
    return absl::OkStatus();
  });
}

void enfilade_host_destroy(enfilade_host* host) {
  const enfilade::DefaultSettings defaults;
  delete host;
}

const char* enfilade_error(const enfilade_host* host) {
  return (host != nullptr ? host->error : enfilade::error_without_host).c_str();
}

int enfilade_call_json(enfilade_host* host, const char* method, const char* request,
                       const char** reply) {
  const int status = Attempt(
      ErrorOf(host), {{"host", host}, {"method", method}, {"request", request}, {"reply", reply}},
      [&] { return host->local.Call(method, request, WireFormat::kJson, host->reply); });
  if (reply != nullptr) *reply = status == 0 ? host->reply.c_str() : enfilade_error(host);
  return status;
}

int enfilade_call(enfilade_host* host, const char* method, const void* request, size_t request_size,
                  const void** reply, size_t* reply_size) {
  const int status = Attempt(
      ErrorOf(host),
      {{"host", host},
       {"method", method},
       {"request", request, request_size > 0},
       {"reply", reply},
       {"reply_size", reply_size}},
      [&] {
        const std::string_view bytes(static_cast<const char*>(request), request_size);
        return host->local.Call(method, std::string(bytes), WireFormat::kBinary, host->reply);
      });
  const std::string_view answer =
      status == 0 ? std::string_view(host->reply) : enfilade_error(host);
  if (reply != nullptr) *reply = answer.data();
  if (reply_size != nullptr) *reply_size = answer.size();
  return status;
}

int enfilade_step(enfilade_host* host, const char* match_id, const enfilade_puppet* puppets,
                  size_t puppet_count, enfilade_frame* frame) {
  return Attempt(ErrorOf(host),
                 {{"host", host},
                  {"match_id", match_id},
                  {"puppets", puppets, puppet_count > 0},
                  {"frame", frame}},
                 [&] { return host->local.Step(match_id, {puppets, puppet_count}, *frame); });
}

int enfilade_event_json(enfilade_host* host, const char* match_id, size_t index,
                        const char** json) {
  const int status =
      Attempt(ErrorOf(host), {{"host", host}, {"match_id", match_id}, {"json", json}},
              [&] { return host->local.DescribeEvent(match_id, index, host->reply); });
  if (json != nullptr) *json = status == 0 ? host->reply.c_str() : enfilade_error(host);
  return status;
}

int enfilade_step_agents(enfilade_host* host, const enfilade_agent* agents,
                         const enfilade_action* actions, size_t count, uint32_t ticks,
                         enfilade_observation* observations, enfilade_outcome* outcomes) {
  return Attempt(ErrorOf(host),
                 {{"host", host},
                  {"agents", agents},
                  {"actions", actions},
                  {"observations", observations},
                  {"outcomes", outcomes}},
                 [&] {
                   return host->local.StepAgents({agents, count}, actions, ticks, observations,
                                                 outcomes);
                 });
}
