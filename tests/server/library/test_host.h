// A host of the library, called as a game calls it.
#pragma once

#include <string>

#include <absl/strings/str_format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/library/enfilade.h"

namespace enfilade {

class TestHost {
 public:
  explicit TestHost(const enfilade_options& options = {.threads = 1}) {
    EXPECT_EQ(enfilade_host_create_with(&options, &host_), 0);
  }
  TestHost(const TestHost&) = delete;
  TestHost& operator=(const TestHost&) = delete;
  ~TestHost() { enfilade_host_destroy(host_); }

  enfilade_host* get() const { return host_; }
  std::string error() const { return enfilade_error(host_); }

  // Expects success.
  nlohmann::json Call(const char* method, const nlohmann::json& request) const {
    const char* reply = nullptr;
    EXPECT_EQ(enfilade_call_json(host_, method, request.dump().c_str(), &reply), 0) << reply;
    return nlohmann::json::parse(reply, nullptr, /*allow_exceptions=*/false);
  }

  // A stepped match on flat ground, in which red and blue are hostile.
  void CreateOnRange(const std::string& id, const std::string& yaml) const {
    const std::string scenario =
        "level: range\nfactions: {red: {hostile_to: [blue]}, blue: {}}\n" + yaml;
    Call("CreateMatch", {{"match_id", id}, {"scenario_yaml", scenario}, {"stepped", true}});
  }

  std::string Hash(const std::string& id = "") const {
    return Call("GetState", {{"match_id", id}, {"query", {{"hash", true}}}})["state"]["hash"];
  }

 private:
  enfilade_host* host_ = nullptr;
};

// gRPC's status numbers.
inline constexpr int kInvalid = 3;
inline constexpr int kNotFound = 5;
inline constexpr int kDenied = 7;
inline constexpr int kWrongState = 9;
inline constexpr int kOutOfRange = 11;
inline constexpr int kUnimplemented = 12;

}  // namespace enfilade
