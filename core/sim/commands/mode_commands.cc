#include "core/sim/commands/mode_commands.h"

#include <algorithm>

#include "core/sim/entities/bases.h"
#include "core/sim/entities/lifecycle.h"
#include "core/sim/entities/objective_setup.h"
#include "core/sim/entities/squads.h"
#include "core/sim/event_messages.h"
#include "core/sim/lookup.h"
#include "core/sim/mode/commanding.h"
#include "core/sim/mode/objectives.h"
#include "core/sim/mode/referee.h"

namespace enfilade {
namespace {

// A score stops short of overflowing.
void AddPoints(int points, int& score) {
  constexpr int kHighestScore = 1'000'000'000;
  score = std::clamp(score + points, -kHighestScore, kHighestScore);
}

// Carries out commands that have passed their checks.
class ModeCommandRunner {
 public:
  ModeCommandRunner(const Model& model, Placer& placer, State& state)
      : model_(model), rules_(model.rules), placer_(placer), state_(state), mode_(state.mode) {}

  void Apply(const v1::Command& command) {
    switch (command.kind_case()) {
      case v1::Command::kSetObjective:
        return Apply(command.set_objective());
      case v1::Command::kAddScore:
        return Apply(command.add_score());
      case v1::Command::kCredit:
        return Credit(command.credit().who(), command.credit().points());
      case v1::Command::kSetClock:
        mode_.phase = command.set_clock().phase();
        mode_.clock_end = command.set_clock().seconds() == 0
                              ? kNever
                              : state_.tick + rules_.rate.Period(command.set_clock().seconds());
        return;
      case v1::Command::kSetAim:
        return Apply(command.set_aim());
      case v1::Command::kRespawn:
        return Apply(command.respawn());
      case v1::Command::kSetRespawning:
        mode_.respawning = command.set_respawning().respawning();
        return RecountSurvivors(state_);
      case v1::Command::kNewRound:
        return BeginModeRound(model_, command.new_round().change_ends(), placer_, state_);
      case v1::Command::kSetFaction:
        return Apply(command.set_faction());
      case v1::Command::kSetArchetype:
        return SetArchetype(command.set_archetype().who(), command.set_archetype().archetype());
      case v1::Command::kOfferArchetypes:
        return Apply(command.offer_archetypes());
      case v1::Command::kChooseArchetype:
        return SetArchetype(command.choose_archetype().player(),
                            command.choose_archetype().archetype());
      case v1::Command::kAsk:
        return Apply(command.ask());
      default:
        return;
    }
  }

 private:
  void Apply(const v1::SetObjective& set) {
    ObjectiveSetup setup = *SetupAfter(model_, state_, set);
    const int index = ObjectiveNamed(state_, set.name()).value_or(std::ssize(mode_.objectives));
    const bool is_new = index == std::ssize(mode_.objectives);
    if (is_new) mode_.objectives.emplace_back();
    Objective& objective = mode_.objectives[index];
    const int old_owner = objective.status.owner;
    const bool begins_afresh = is_new || set.has_at() || setup.kind != objective.setup.kind ||
                               setup.subject != objective.setup.subject ||
                               (setup.active && !objective.setup.active);
    objective.setup = std::move(setup);
    if (begins_afresh) PutObjectiveInPlace(index, state_);
    objective.status.owner = set.has_owner() || is_new ? objective.setup.first_owner : old_owner;
    AnnounceSetup(index, begins_afresh || set.has_owner(), state_);
    if (objective.status.owner != old_owner)
      ReportChange(rules_, objective, kNoSlot, "set", state_);
  }

  // One who has just left keeps what it earned with its last shot.
  void Credit(const std::string& who, int points) {
    const std::vector<Slot> slots = state_.roster.Resolve(who);
    for (const Slot slot : slots) AddPoints(points, state_.roster.characters[slot].card.points);
    const auto absent =
        std::ranges::find(mode_.absent.rbegin(), mode_.absent.rend(), who, &AbsentScorecard::name);
    if (slots.empty() && absent != mode_.absent.rend()) AddPoints(points, absent->card.points);
  }

  void Apply(const v1::AddScore& add) {
    int& score = state_.scores[*FactionNamed(rules_, add.faction())].points;
    AddPoints(add.points(), score);
    Credit(add.by(), add.points());
    v1::Event event;
    v1::Scored& scored = *event.mutable_scored();
    scored.set_faction(add.faction());
    scored.set_points(add.points());
    scored.set_score(score);
    scored.set_reason(add.reason());
    AddEvent(state_.roster.Find(add.by()).value_or(kNoSlot), event, state_);
  }

  void Apply(const v1::SetAim& set) {
    for (size_t faction = 0; faction < mode_.briefings.size(); ++faction) {
      if (set.faction().empty() || set.faction() == rules_.factions[faction].name)
        mode_.briefings[faction].aim = set.text();
    }
  }

  void Apply(const v1::Respawn& respawn) {
    for (const Slot slot : state_.roster.Resolve(respawn.who())) {
      Character& character = state_.roster.characters[slot];
      if (character.is_puppet) continue;
      if (character.lives == 0) character.lives = 1;
      const Base place =
          respawn.has_at()
              ? Base{*SnapToGround(*model_.level, FromPoint(respawn.at())), 0, respawn.facing()}
              : RespawnPlaceOf(model_, state_, slot, placer_);
      BeginLifeAt(model_, slot, place, placer_, state_);
    }
    RecountSurvivors(state_);
  }

  void Apply(const v1::SetFaction& set) {
    const FactionId faction = *FactionNamed(rules_, set.faction());
    for (const Slot slot : state_.roster.Resolve(set.who())) {
      Character& character = state_.roster.characters[slot];
      if (character.faction == faction) continue;
      LeaveSquad(slot, state_);
      const Base& base = model_.bases[faction][slot % model_.bases[faction].size()];
      Body& body = state_.world.bodies[slot];
      character.faction = body.faction = faction;
      character.home = {base.at, base.facing_degrees};
      character.home_radius_meters = base.radius_meters;
      v1::Event event;
      event.mutable_faction_changed()->set_faction(set.faction());
      AddEvent(slot, event, state_);
      if (!body.in_play()) continue;
      const Base place = character.is_puppet ? Base{body.at, 0, body.facing_degrees}
                                             : RespawnPlaceOf(model_, state_, slot, placer_);
      BeginLifeAt(model_, slot, place, placer_, state_);
    }
    RecountSurvivors(state_);
  }

  void SetArchetype(const std::string& who, const std::string& name) {
    for (const Slot slot : state_.roster.Resolve(who))
      state_.roster.characters[slot].archetype = *ArchetypeNamed(rules_, name);
  }

  void Apply(const v1::OfferArchetypes& offer) {
    std::vector<ArchetypeId>& offered =
        mode_.briefings[*FactionNamed(rules_, offer.faction())].offered;
    offered.clear();
    for (const std::string& name : offer.archetypes())
      offered.push_back(*ArchetypeNamed(rules_, name));
  }

  // A player may die between asking and being heard.
  void Apply(const v1::Ask& ask) {
    const Slot player = *state_.roster.Find(ask.player());
    const Body& body = state_.world.bodies[player];
    if (!body.alive()) return;
    Job job = ask.request() == "follow" ? Job::kFollow : Job::kHold;
    if (ask.request() == "dismiss") job = Job::kNone;
    const NavPoint place = ask.request() == "go_to" ? *model_.level->navmesh().Nearest(
                                                          FromPoint(ask.to()), kAskedPlaceMeters)
                                                    : body.at;
    PassOnRequest(model_, player, job, place, state_);
  }

  const Model& model_;
  const Rules& rules_;
  Placer& placer_;
  State& state_;
  ModeState& mode_;
};

}  // namespace

bool IsModeCommand(const v1::Command& command) {
  const auto* kind = v1::Command::descriptor()->FindFieldByNumber(command.kind_case());
  return kind != nullptr && kind->message_type()->file() == v1::Ask::descriptor()->file();
}

void ApplyModeCommand(const Model& model, const v1::Command& command, Placer& placer,
                      State& state) {
  ModeCommandRunner(model, placer, state).Apply(command);
}

}  // namespace enfilade
