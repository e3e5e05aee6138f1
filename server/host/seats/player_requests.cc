#include "server/host/seats/player_requests.h"

#include <utility>

#include "core/base/status.h"
#include "core/base/text.h"
#include "core/sim/commands/commands.h"

namespace enfilade {

void PlayerRequests::AddSignal(const std::string& name) {
  constexpr size_t kMostSignalsInTick = 8;
  if (signals_.size() < kMostSignalsInTick) signals_.push_back(name);
}

// Commands are recorded, so nothing is kept that the match will not check.
void PlayerRequests::SetAsk(const v1::Ask& ask) {
  ask_ = ask;
  ask_->DiscardUnknownFields();
  if (ask.request() != "go_to") ask_->clear_to();
}

void PlayerRequests::TakeSignals(const std::string& player, std::vector<v1::Command>& commands) {
  for (const std::string& name : std::exchange(signals_, {})) {
    v1::Signal& signal = *commands.emplace_back().mutable_signal();
    signal.set_name(name);
    signal.set_sender(player);
  }
}

std::vector<std::string> PlayerRequests::TakeChoices(const Model& model, const State& state,
                                                     const std::string& player,
                                                     std::vector<v1::Command>& commands) {
  std::vector<std::string> refusals;
  const auto check_last = [&] {
    const absl::Status checked = CheckCommand(model, state, commands.back());
    if (checked.ok()) return;
    commands.pop_back();
    // The reason may quote the player's text, cut within a character.
    refusals.push_back(DecodeText(MessageOf(checked)));
  };
  if (ask_) {
    ask_->set_player(player);
    *commands.emplace_back().mutable_ask() = *std::exchange(ask_, std::nullopt);
    check_last();
  }
  if (archetype_) {
    v1::ChooseArchetype& choice = *commands.emplace_back().mutable_choose_archetype();
    choice.set_player(player);
    choice.set_archetype(*std::exchange(archetype_, std::nullopt));
    check_last();
  }
  return refusals;
}

}  // namespace enfilade
