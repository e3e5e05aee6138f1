#include "clients/bots/visit.h"

#include <memory>

namespace enfilade::bots {

v1::Join JoinFor(const SwarmOptions& options) {
  v1::Join join;
  join.set_faction(options.faction);
  join.set_encoding(options.plain ? v1::ENCODING_PLAIN : v1::ENCODING_COMPACT);
  join.set_chained(true);
  return join;
}

absl::Status Visit(const SwarmOptions& options, const std::stop_token& stop,
                   const Conduct& conduct) {
  client::Client client(options.target, options.client);
  const absl::StatusOr<std::unique_ptr<client::PlayStream>> opened = client.Play(JoinFor(options));
  if (!opened.ok()) return opened.status();
  client::PlayStream& stream = **opened;
  const std::stop_callback cancel(stop, [&stream] { stream.Cancel(); });
  const absl::Status status = conduct(stream);
  return stop.stop_requested() && absl::IsCancelled(status) ? absl::OkStatus() : status;
}

}  // namespace enfilade::bots
