// One stay of a bot in the match, on a connection of its own.
#pragma once

#include <functional>
#include <stop_token>

#include "clients/bots/swarm.h"
#include "clients/cpp/client.h"

namespace enfilade::bots {

using Conduct = std::function<absl::Status(client::PlayStream&)>;

v1::Join JoinFor(const SwarmOptions& options);

// Connects, joins, runs `conduct` and leaves. A stop cancels the stream, which is no error.
absl::Status Visit(const SwarmOptions& options, const std::stop_token& stop,
                   const Conduct& conduct);

}  // namespace enfilade::bots
