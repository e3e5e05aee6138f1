// Notes the circumstances of each death in a match. It only reads the state, so it changes no hash.
// DeathAccount, in death_accounts.proto, defines each figure.
#pragma once

#include <map>
#include <vector>

#include "core/sim/model.h"
#include "core/sim/state.h"
#include "enfilade/v1/death_accounts.pb.h"

namespace enfilade {

class DeathMeter {
 public:
  // Call it after each step.
  void Observe(const Model& model, const State& state);
  const v1::SeriesDeaths& deaths() const { return deaths_; }

 private:
  // Since when a soldier has had one enemy in view.
  struct View {
    Slot enemy = kNoSlot;
    Tick since = 0;
  };

  void NoteView(const State& state, Slot observer, Slot enemy);
  // The account of one death, for the event of a character's being killed or downed.
  v1::DeathAccount AccountOfFall(const Model& model, const State& state, const Event& fall) const;

  v1::SeriesDeaths deaths_;
  std::vector<std::vector<View>> views_;     // By the observer's slot.
  std::vector<Motion> motions_;              // By slot, as of the tick before.
  std::map<Slot, v1::DeathAccount> downed_;  // These count only if they are not revived.
};

}  // namespace enfilade
