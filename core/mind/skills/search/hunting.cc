#include "core/mind/skills/search/hunting.h"

#include "core/mind/positions/search.h"
#include "core/mind/soldier/soldier.h"

namespace enfilade {
namespace {

// It supposes that the quarry kept going for this long.
constexpr float kKeptGoingSeconds = 1;
constexpr float kPredictionSeconds = 0.5F;
constexpr float kTakeStockSeconds = 2.5F;
// Word of the quarry from this far off the last starts the hunt afresh.
constexpr float kNewLeadMeters = 6;
// From farther away there is nothing to choose: it makes for the last known position.
constexpr float kOnTheSceneMeters = 25;

Vec3 LikelyPlace(const Soldier& soldier, const Contact& quarry) {
  const std::optional<NavPoint> last = soldier.navmesh().Nearest(quarry.position, 1);
  if (!last) return quarry.position;
  const Vec2 onward = quarry.appearance.velocity * kKeptGoingSeconds;
  return soldier.navmesh().Slide(*last, onward, soldier.faction.overlay).position;
}

}  // namespace

Hunting::Hunting(const SkillSettings& settings)
    : search_seconds_(settings.Number("search_time")),
      search_meters_(settings.Number("search_radius")),
      wary_(settings.Flag("wary")),
      predicts_(settings.Flag("predict")),
      least_speed_(settings.Number("least_speed")) {}

Bid Hunting::Wants(const Soldier& soldier, const Memory& memory) const {
  if (soldier.target == nullptr) return Pass("it has no target");
  if (soldier.target->visible) {
    // Any way of fighting comes first. With none, a glimpse must not send it back to its errands.
    const bool closing = soldier.SecondsSince(memory.hidden_tick) < kKeptGoingSeconds;
    return closing ? Bid{0.7F, "it has found its target again"} : Pass("its target is in sight");
  }
  return {0.7F, "it has lost sight of its target"};
}

void Hunting::Update(Soldier& soldier, Memory& memory) const {
  const Contact& quarry = *soldier.target;
  if (!quarry.visible) memory.hidden_tick = soldier.now();
  if (memory.quarry != quarry.track || Distance(memory.lead, quarry.position) > kNewLeadMeters) {
    if (TakesStock(soldier, memory)) return;
    TakeUpLead(soldier, memory);
  }
  CrossOffWhatIsInView(soldier);
  if (soldier.why != nullptr) {
    for (const PredictedPoint& predicted : memory.prediction.points) {
      if (predicted.possible())
        soldier.why->prediction.push_back(soldier.terrain()[predicted.point].at.position);
    }
  }

  const bool on_the_scene = Distance(soldier.position(), memory.lead) < kOnTheSceneMeters;
  if (!memory.prediction.points.empty() && (on_the_scene || memory.goal != kNoPoint) &&
      soldier.IsDue(kPredictionSeconds))
    FollowPrediction(soldier, memory);
  if (memory.give_up_tick == kNever) {
    const bool at_lead =
        memory.goal != kNoPoint && Distance(soldier.position(), memory.lead) < kNewLeadMeters;
    if (soldier.mind.navigator.under_way() && !at_lead) return;
    memory.give_up_tick = soldier.now() + soldier.Ticks(search_seconds_);
    memory.next_choice = soldier.now() + soldier.Ticks(1);
  }
  if (soldier.now() >= memory.give_up_tick) {
    soldier.target = nullptr;
    soldier.mind.beliefs.Forget(memory.quarry);
  } else if (memory.goal == kNoPoint) {
    SearchAround(soldier, memory);
  }
}

// Before a wary hunter sets out amid gunfire, or turns back for a lead, it stops to look and
// listen, since in a crowded fight the next one often lies the other way.
bool Hunting::TakesStock(Soldier& soldier, Memory& memory) const {
  const bool setting_out = memory.quarry == kNoTrack && memory.stock_taken_tick == 0;
  const bool amid_fire =
      soldier.SecondsSince(soldier.mind.beliefs.gunfire_tick) < kTakeStockSeconds;
  if (wary_ &&
      ((setting_out && amid_fire) || soldier.TurningBack(soldier.target->position) > 0.5F)) {
    memory.stock_taken_tick = soldier.now() + soldier.Ticks(kTakeStockSeconds);
    Halt(soldier.mind.navigator);
  }
  if (soldier.now() >= memory.stock_taken_tick) return false;
  soldier.intent.awareness = Awareness::kCombat;
  LookAt(soldier, soldier.target->aim_point());
  return true;
}

void Hunting::TakeUpLead(Soldier& soldier, Memory& memory) const {
  const Contact& quarry = *soldier.target;
  memory = {.quarry = quarry.track, .lead = quarry.position, .hidden_tick = memory.hidden_tick};
  if (predicts_) memory.prediction = BeginPrediction(soldier, quarry);
  GoNear(soldier, predicts_ ? LikelyPlace(soldier, quarry) : quarry.position,
         {.arrive_meters = 1.5F, .tactical = wary_});
}

void Hunting::FollowPrediction(Soldier& soldier, Memory& memory) const {
  const Contact& quarry = *soldier.target;
  const float speed = std::max(Length(quarry.appearance.velocity), least_speed_);
  const float reach_meters = quarry.error_meters + speed * soldier.SecondsSince(quarry.tick);
  UpdatePrediction(soldier, std::min(reach_meters, search_meters_), memory.prediction);

  const bool under_way = soldier.mind.navigator.under_way();
  if (under_way && memory.prediction.IsPossible(memory.goal)) return;
  if (!under_way) memory.prediction.Drop(memory.goal);
  memory.goal = PickPredictedPoint(soldier, quarry, memory.prediction).value_or(kNoPoint);
  if (memory.goal == kNoPoint) return;
  GoTo(soldier, {.goal = soldier.terrain()[memory.goal].at, .arrive_meters = 1});
}

void Hunting::SearchAround(Soldier& soldier, Memory& memory) const {
  if (soldier.mind.navigator.under_way()) {
    memory.next_choice = soldier.now() + soldier.Ticks(1);
    return;
  }
  LookAround(soldier);
  if (soldier.now() < memory.next_choice) return;
  memory.next_choice = soldier.now() + soldier.Ticks(1);
  const float lost_seconds = soldier.rate().Seconds(soldier.now() - soldier.target->tick);
  const SearchArea area{soldier.target->position, search_meters_, lost_seconds};
  if (const auto place = PickPlaceToSearch(soldier, area)) GoTo(soldier, {*place, Gait::kRun, 1});
}

}  // namespace enfilade
