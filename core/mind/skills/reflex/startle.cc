#include "core/mind/skills/reflex/startle.h"

#include "core/mind/soldier/soldier.h"

namespace enfilade {

Startle::Startle(const SkillSettings& settings)
    : range_meters_(settings.Number("range")), flinch_seconds_(settings.Number("flinch_time")) {}

Bid Startle::Wants(const Soldier& soldier, const Memory& memory) const {
  constexpr float kUrge = 0.5F;
  if (soldier.mind.arbiter.band == Band::kReflex && soldier.now() < memory.ends)
    return {kUrge, "it is flinching"};
  if (soldier.was_wary) return Pass("it was expecting trouble");
  const Beliefs& beliefs = soldier.mind.beliefs;
  if (beliefs.shot_at_tick == soldier.now()) return {kUrge, "a bullet came out of the blue"};
  if (beliefs.news_tick == soldier.now() && soldier.SeesTarget() &&
      Distance(soldier.position(), soldier.target->position) < range_meters_)
    return {kUrge, "an enemy appeared close by"};
  return Pass("nothing sudden has happened");
}

void Startle::Enter(Soldier& soldier, Memory& memory) const {
  memory.ends = soldier.now() + soldier.Ticks(flinch_seconds_);
}

void Startle::Update(Soldier& soldier, Memory& /*memory*/) const {
  soldier.intent.flinch = true;
  soldier.intent.awareness = Awareness::kCombat;
}

}  // namespace enfilade
