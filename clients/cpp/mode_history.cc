#include "clients/cpp/mode_history.h"

#include <utility>

namespace enfilade::client {
namespace {

// Makes `field` whole, and returns it as it is to be remembered. The arguments `in_...` are what
// is remembered of the baseline and of the snapshot before, and `spent` is that snapshot's field.
template <typename Field>
std::shared_ptr<const Field> RestoreField(bool is_same,
                                          const std::shared_ptr<const Field>& in_baseline,
                                          const std::shared_ptr<const Field>& in_last, Field& field,
                                          Field& spent) {
  if (!is_same) return std::make_shared<const Field>(field);
  if (in_baseline == nullptr) return nullptr;
  if (in_baseline == in_last) {
    field.Swap(&spent);
  } else {
    field = *in_baseline;
  }
  return in_baseline;
}

}  // namespace

ModeHistory::Fields ModeHistory::FieldsOf(uint32_t sequence) const {
  const auto found = by_sequence_.find(sequence);
  return found != by_sequence_.end() ? found->second : Fields();
}

bool ModeHistory::Restore(v1::Snapshot& snapshot, v1::Snapshot& spent) {
  const Fields baseline = FieldsOf(snapshot.compact().baseline());
  const Fields last = FieldsOf(spent.sequence());
  Fields now;
  if (snapshot.same_mode() || snapshot.has_mode()) {
    now.mode = RestoreField(snapshot.same_mode(), baseline.mode, last.mode,
                            *snapshot.mutable_mode(), *spent.mutable_mode());
    if (now.mode == nullptr) return false;
  }
  if (snapshot.same_objectives() || !snapshot.objectives().empty()) {
    now.objectives = RestoreField(snapshot.same_objectives(), baseline.objectives, last.objectives,
                                  *snapshot.mutable_objectives(), *spent.mutable_objectives());
    if (now.objectives == nullptr) return false;
  }
  if (snapshot.same_scoreboard() || snapshot.has_scoreboard()) {
    now.scoreboard = RestoreField(snapshot.same_scoreboard(), baseline.scoreboard, last.scoreboard,
                                  *snapshot.mutable_scoreboard(), *spent.mutable_scoreboard());
    if (now.scoreboard == nullptr) return false;
  }
  snapshot.clear_same_mode();
  snapshot.clear_same_objectives();
  snapshot.clear_same_scoreboard();

  // The server never goes back to an older baseline.
  by_sequence_.erase(by_sequence_.begin(), by_sequence_.lower_bound(snapshot.compact().baseline()));
  by_sequence_[snapshot.sequence()] = std::move(now);
  return true;
}

}  // namespace enfilade::client
