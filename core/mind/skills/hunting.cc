#include "core/mind/skills/hunting.h"

#include "core/mind/search.h"
#include "core/mind/soldier.h"

namespace enfilade {
namespace {

// It supposes that the quarry kept going for this long.
constexpr float kKeptGoingSeconds = 1;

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
      wary_(settings.Flag("wary")) {}

Bid Hunting::Wants(const Soldier& soldier, const Memory& /*memory*/) const {
  if (soldier.target == nullptr) return Pass("it has no target");
  if (soldier.target->visible) return Pass("its target is in sight");
  return {0.7F, "it has lost sight of its target"};
}

void Hunting::Update(Soldier& soldier, Memory& memory) const {
  const Contact& quarry = *soldier.target;
  if (memory.quarry != quarry.track) {
    memory = {.quarry = quarry.track};
    GoNear(soldier, LikelyPlace(soldier, quarry), {.arrive_meters = 1.5F, .tactical = wary_});
  }
  CrossOffWhatIsInView(soldier);

  if (memory.give_up_tick == kNever) {
    if (soldier.mind.navigator.under_way()) return;
    memory.give_up_tick = soldier.now() + soldier.Ticks(search_seconds_);
    memory.next_choice = soldier.now() + soldier.Ticks(1);
  }
  if (soldier.now() < memory.give_up_tick) {
    SearchAround(soldier, memory);
    return;
  }
  soldier.target = nullptr;
  soldier.mind.beliefs.Forget(memory.quarry);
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
