// hunting: searches where a lost target may be by now, and at last gives it up.

#include "core/mind/skills/skill.h"

namespace enfilade::hunting_skill {

struct Memory {
  Track quarry = kNoTrack;
  Tick give_up_tick = kNever;  // kNever until it has reached the last known position.
  Tick next_choice = 0;
  Vec3 lead{0};  // The believed position that the hunt began from.

  PointId goal = kNoPoint;
  Tick stock_taken_tick = 0;
  ENFILADE_FIELDS(Memory, (1, quarry), (2, give_up_tick), (3, next_choice), (4, lead), (6, goal),
                  (7, stock_taken_tick));
};

constexpr float kPredictionSeconds = 0.5F;

class Hunting : public SkillBase {
 public:
  using SkillBase::SkillBase;

  Bid Wants(const Soldier& soldier, const Memory& /*memory*/) const {
    if (soldier.target == nullptr) return Pass("it has no target");
    return soldier.target->visible ? Fade("its target is in sight")
                                   : Want("it has lost sight of its target");
  }

  void Update(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Contact& quarry = *soldier.target;

    if (memory.quarry != quarry.track ||
        Distance(memory.lead, quarry.position) > new_lead_meters_) {
      if (TakesStock(soldier, act, memory)) return;
      TakeUpLead(soldier, act, memory);
    }
    act.CrossOffWhatIsInView();
    if (soldier.why != nullptr) {
      for (const PredictedPoint& predicted : soldier.mind.prediction.points) {
        if (predicted.possible())
          soldier.why->prediction.push_back(soldier.terrain()[predicted.point].at.position);
      }
    }

    const bool on_the_scene = Distance(soldier.position(), memory.lead) < on_the_scene_meters_;
    if (!soldier.mind.prediction.points.empty() && (on_the_scene || memory.goal != kNoPoint) &&
        soldier.IsDue(kPredictionSeconds))
      FollowPrediction(soldier, act, memory);
    if (memory.give_up_tick == kNever) {
      const bool at_lead =
          memory.goal != kNoPoint && Distance(soldier.position(), memory.lead) < new_lead_meters_;
      if (soldier.mind.navigator.under_way() && !at_lead) return;
      memory.give_up_tick = soldier.now() + soldier.Ticks(search_seconds_);
      memory.next_choice = soldier.now() + soldier.Ticks(1);
    }
    if (soldier.now() >= memory.give_up_tick) {
      act.SayTargetIsLost();
    } else if (memory.goal == kNoPoint) {
      SearchAround(soldier, act, memory);
    }
  }

 private:
  Vec3 LikelyPlace(const Soldier& soldier, const Contact& quarry) const {
    const std::optional<NavPoint> last = soldier.navmesh().Nearest(quarry.position, 1);
    if (!last) return quarry.position;
    const Vec2 onward = quarry.appearance.velocity * kept_going_seconds_;
    return soldier.Slide(*last, onward).position;
  }

  // Before a wary hunter sets out amid gunfire, or turns back for a lead, it stops to look and
  // listen, since in a crowded fight the next lead often lies the other way.
  bool TakesStock(const Soldier& soldier, Actions& act, Memory& memory) const {
    const bool setting_out = memory.quarry == kNoTrack && memory.stock_taken_tick == 0;
    const bool amid_fire =
        soldier.SecondsSince(soldier.mind.beliefs.gunfire_tick) < take_stock_seconds_;
    if (wary_ &&
        ((setting_out && amid_fire) || soldier.TurningBack(soldier.target->position) > 0.5F)) {
      memory.stock_taken_tick = soldier.now() + soldier.Ticks(take_stock_seconds_);
      act.Halt();
    }
    if (soldier.now() >= memory.stock_taken_tick) return false;
    act.SeeWith(Awareness::kCombat);
    act.LookAt(soldier.target->aim_point());
    return true;
  }

  void TakeUpLead(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Contact& quarry = *soldier.target;
    memory = {.quarry = quarry.track, .lead = quarry.position};
    if (predicts_) act.BeginPrediction(quarry);
    act.GoNear(predicts_ ? LikelyPlace(soldier, quarry) : quarry.position,
               {.arrive_meters = 1.5F, .tactical = wary_});
  }

  void FollowPrediction(const Soldier& soldier, Actions& act, Memory& memory) const {
    const Contact& quarry = *soldier.target;
    const float speed = std::max(Length(quarry.appearance.velocity), least_speed_);
    const float reach_meters = quarry.error_meters + speed * soldier.SecondsSince(quarry.tick);
    act.UpdatePrediction(std::min(reach_meters, search_meters_));

    const bool under_way = soldier.mind.navigator.under_way();
    if (under_way && soldier.mind.prediction.IsPossible(memory.goal)) return;
    if (!under_way) act.RuleOut(memory.goal);
    memory.goal = PickPredictedPoint(soldier, quarry, soldier.mind.prediction).value_or(kNoPoint);
    if (memory.goal == kNoPoint) return;
    act.GoTo({.goal = soldier.terrain()[memory.goal].at, .arrive_meters = 1});
  }

  void SearchAround(const Soldier& soldier, Actions& act, Memory& memory) const {
    if (soldier.mind.navigator.under_way()) {
      memory.next_choice = soldier.now() + soldier.Ticks(1);
      return;
    }
    act.LookAround();
    if (soldier.now() < memory.next_choice) return;
    memory.next_choice = soldier.now() + soldier.Ticks(1);
    const float lost_seconds = soldier.rate().Seconds(soldier.now() - soldier.target->tick);
    const SearchArea area{soldier.target->position, search_meters_, lost_seconds};
    if (const auto place = act.PickPlaceToSearch(area)) act.GoTo({*place, Gait::kRun, 1});
  }

  float search_seconds_ = Number("search_time");
  float search_meters_ = Number("search_radius");
  bool wary_ = Flag("wary");
  bool predicts_ = Flag("predict");
  float least_speed_ = Number("least_speed");
  float kept_going_seconds_ = Number("lead_time");
  float take_stock_seconds_ = Number("listen_time");
  float new_lead_meters_ = Number("new_lead_distance");
  float on_the_scene_meters_ = Number("predict_range");
};

SkillMaker Maker() { return MakeSkill<Hunting, Memory>; }

}  // namespace enfilade::hunting_skill
