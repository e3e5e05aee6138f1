#include "server/ops/access/roles.h"

#include <algorithm>
#include <array>

namespace enfilade {
namespace {

// Who may make a call besides directors, who may make every call.
enum class OpenTo : uint8_t { kAnyone, kEveryRole, kPlayers, kSpectators };

struct CallRule {
  std::string_view path;
  OpenTo open_to;
};

constexpr auto kCallRules = std::to_array<CallRule>({
    {"/enfilade.v1.MatchService/Play", OpenTo::kPlayers},
    {"/v1/play", OpenTo::kPlayers},

    {"/enfilade.v1.MatchService/Watch", OpenTo::kSpectators},
    {"/enfilade.v1.MatchService/WatchAcknowledged", OpenTo::kSpectators},
    {"/v1/watch", OpenTo::kSpectators},

    {"/enfilade.v1.MatchService/GetMatch", OpenTo::kEveryRole},
    {"/enfilade.v1.MatchService/GetLevel", OpenTo::kEveryRole},
    {"/enfilade.v1.MatchService/FindPath", OpenTo::kEveryRole},
    {"/enfilade.v1.MatchService/CheckSight", OpenTo::kEveryRole},
    {"/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", OpenTo::kEveryRole},
    {"/grpc.health.v1.Health/Watch", OpenTo::kEveryRole},

    {"/grpc.health.v1.Health/Check", OpenTo::kAnyone},
    {"/healthz", OpenTo::kAnyone},
    {"/readyz", OpenTo::kAnyone},
    {"/metrics", OpenTo::kAnyone},
    {"/v1/role", OpenTo::kAnyone},
});

}  // namespace

std::string RoleName(ClientRole role) {
  constexpr std::array kNames = {"none", "player", "spectator", "director"};
  return kNames[static_cast<size_t>(role)];
}

bool MayCall(ClientRole role, std::string_view path) {
  if (role == ClientRole::kDirector) return true;
  const auto* rule = std::ranges::find(kCallRules, path, &CallRule::path);
  if (rule == kCallRules.end()) return false;
  switch (rule->open_to) {
    case OpenTo::kAnyone:
      return true;
    case OpenTo::kEveryRole:
      return role != ClientRole::kNone;
    case OpenTo::kPlayers:
      return role == ClientRole::kPlayer;
    case OpenTo::kSpectators:
      return role == ClientRole::kSpectator;
  }
  return false;
}

}  // namespace enfilade
