#include "core/sim/commands/queries.h"

#include "core/level/nav/funnel.h"
#include "core/sim/commands/mode_commands.h"
#include "core/sim/entities/squads.h"
#include "core/sim/lookup.h"

namespace enfilade {
namespace {

using google::protobuf::Value;

// A zone may follow a character.
Cylinder PresentShapeOf(const Zone& zone, const State& state) {
  Cylinder shape = zone.shape;
  if (const std::optional<Slot> carrier = state.roster.Find(zone.follow))
    shape.base = state.world.bodies[*carrier].position();
  return shape;
}

class QueryAnswerer {
 public:
  QueryAnswerer(const Frame& frame, Value& answer)
      : frame_(frame), rules_(frame.model.rules), state_(frame.state), answer_(answer) {}

  absl::Status Answer(const v1::Query& query) {
    switch (query.kind_case()) {
      case v1::Query::kAlive: {
        ASSIGN_OR_RETURN(const std::vector<Slot> slots, InPlay(query.alive().who()));
        return Number(static_cast<double>(slots.size()));
      }
      case v1::Query::kMembers:
        return Names(InPlay(query.members().who()));
      case v1::Query::kPlayers:
        return Names(state_.roster.Resolve(kPlayersGroup));
      case v1::Query::kIsPlayer:
        return Truth(IsPlayer(query.is_player().name()));
      case v1::Query::kPosition:
        return Position(query.position());
      case v1::Query::kInZone:
        return InZone(query.in_zone());
      case v1::Query::kDistance:
        RETURN_IF_ERROR(CheckEnds(query.distance()));
        return Number(
            Distance(FromPoint(query.distance().from()), FromPoint(query.distance().to())));
      case v1::Query::kPathLength:
        return PathLength(query.path_length());
      case v1::Query::kLineOfSight: {
        const v1::LineOfSightQuery& line = query.line_of_sight();
        RETURN_IF_ERROR(CheckEnds(line));
        return Truth(IsInSight(frame_.world(), Raised(FromPoint(line.from()), kBakedEyeMeters),
                               Raised(FromPoint(line.to()), kBakedHeadMeters)));
      }
      case v1::Query::kSees:
        return Sees(query.sees());
      case v1::Query::kIsStanding: {
        ASSIGN_OR_RETURN(const int index, BlockerNamed(rules_, query.is_standing().name()));
        return Truth(state_.world.blockers[index].enabled);
      }
      case v1::Query::kIsOpen: {
        ASSIGN_OR_RETURN(const int index, DoorNamed(rules_, query.is_open().name()));
        return Truth(!state_.world.blockers[index].enabled);
      }
      case v1::Query::kIsLocked: {
        ASSIGN_OR_RETURN(const int index, DoorNamed(rules_, query.is_locked().name()));
        return Truth(state_.world.blockers[index].locked);
      }
      case v1::Query::kIsStocked: {
        ASSIGN_OR_RETURN(const int index,
                         EntryNamed(rules_.pickups, "pickup", query.is_stocked().name()));
        return Truth(state_.world.items[index].IsThere(state_.tick));
      }
      case v1::Query::kTime:
        return Number(static_cast<double>(state_.tick - state_.mission.start_tick) /
                      rules_.rate.hertz);
      default:
        if (auto answered = AnswerModeQuery(frame_.model, state_, query, answer_)) return *answered;
        return OfCharacter(query);
    }
  }

 private:
  absl::Status Number(double number) {
    answer_.set_number_value(number);
    return absl::OkStatus();
  }

  absl::Status Truth(bool truth) {
    answer_.set_bool_value(truth);
    return absl::OkStatus();
  }

  absl::Status Word(std::string_view word) {
    answer_.set_string_value(std::string(word));
    return absl::OkStatus();
  }

  absl::Status Names(const absl::StatusOr<std::vector<Slot>>& slots) {
    RETURN_IF_ERROR(slots.status());
    google::protobuf::ListValue& list = *answer_.mutable_list_value();
    for (const Slot slot : *slots)
      list.add_values()->set_string_value(state_.roster.characters[slot].name);
    return absl::OkStatus();
  }

  static absl::Status CheckEnds(const auto& line) {
    return line.has_from() && line.has_to() ? absl::OkStatus() : BadInput("it takes two points");
  }

  absl::StatusOr<std::vector<Slot>> InPlay(const std::string& who) const {
    ASSIGN_OR_RETURN(std::vector<Slot> slots, KnownMembers(rules_, state_, who));
    std::erase_if(slots, [&](Slot slot) { return !state_.world.bodies[slot].in_play(); });
    return slots;
  }

  // A player who has just left still counts, since the script has yet to get its last events.
  bool IsPlayer(const std::string& name) const {
    if (const std::optional<Slot> slot = state_.roster.Find(name))
      return state_.roster.characters[*slot].counts_as_player();
    const Departure* departure = state_.roster.FindDeparture(name);
    return departure != nullptr && !departure->was_bot && state_.tick - departure->tick <= 1;
  }

  absl::Status OfDeparted(const v1::Query& query, const Departure& departure) {
    if (query.has_is_downed()) return Truth(false);
    if (query.has_is_stand_in()) return Truth(departure.stood_in);
    if (query.has_health()) return Number(0);
    if (query.has_lives() && departure.lives != kEndlessLives) return Number(departure.lives);
    if (query.has_faction_of()) return Word(rules_.factions[departure.faction].name);
    if (query.has_group_of()) return Word(departure.was_bot ? "" : kPlayersGroup);
    if (query.has_squad_of()) return Names(std::vector<Slot>());
    return query.has_skill_of() ? Word(frame_.model.ai.names[kNoSkill]) : absl::OkStatus();
  }

  absl::Status OfGun(const v1::Query& query, const Gun& gun) {
    if (!gun.armed()) return absl::OkStatus();
    const Magazine& held = gun.magazine();
    if (query.has_weapon_of()) return Word(rules_.weapons[held.weapon].name);
    if (query.has_rounds()) return Number(held.loaded);
    return held.endless() ? absl::OkStatus() : Number(held.reserve);
  }

  // Each of these has one argument, which is the character's name.
  absl::Status OfCharacter(const v1::Query& query) {
    const auto* kind = v1::Query::descriptor()->FindFieldByNumber(query.kind_case());
    const google::protobuf::Message& arguments =
        v1::Query::GetReflection()->GetMessage(query, kind);
    const std::string name =
        arguments.GetReflection()->GetString(arguments, arguments.GetDescriptor()->field(0));
    const Departure* departure = state_.roster.FindDeparture(name);
    if (departure != nullptr && !state_.roster.Find(name)) return OfDeparted(query, *departure);
    ASSIGN_OR_RETURN(const Slot slot, CharacterNamed(state_, name));
    const Character& character = state_.roster.characters[slot];
    const Body& body = state_.world.bodies[slot];
    if (query.has_is_downed()) return Truth(body.life == Life::kDowned);
    if (query.has_is_stand_in()) return Truth(character.stands_in);
    if (query.has_health()) return Number(body.health);
    if (query.has_lives())
      return character.lives == kEndlessLives ? absl::OkStatus() : Number(character.lives);
    if (query.has_faction_of()) return Word(rules_.factions[body.faction].name);
    if (query.has_group_of()) return Word(character.group);
    if (query.has_squad_of()) return Names(MembersOfSquad(state_, slot));
    if (query.has_skill_of())
      return Word(
          frame_.model.ai.names[body.alive() ? state_.minds[slot].arbiter.running : kNoSkill]);
    if (query.has_max_health()) return Number(rules_.archetypes[body.archetype].health);
    if (query.has_facing_of()) return Number(body.facing_degrees);
    if (query.has_difficulty_of())
      return body.is_player ? absl::OkStatus() : Word(rules_.difficulties[body.difficulty].name);
    if (!query.has_target_of()) return OfGun(query, state_.world.guns[slot]);
    const std::optional<BodyId> target =
        state_.tracks[body.faction].BodyOf(state_.minds[slot].target.track);
    const bool has_target = body.alive() && target &&
                            state_.world.bodies[target->slot].generation == target->generation;
    return has_target ? Word(state_.roster.characters[target->slot].name) : absl::OkStatus();
  }

  absl::Status Position(const v1::PositionQuery& position) {
    if (!position.has_of()) return BadInput("it takes a name");
    auto& fields = *answer_.mutable_struct_value()->mutable_fields();
    fields["x"].set_number_value(position.of().x());
    fields["y"].set_number_value(position.of().y());
    fields["z"].set_number_value(position.of().z());
    return absl::OkStatus();
  }

  absl::Status InZone(const v1::InZoneQuery& query) {
    TriggerRules space;
    if (const absl::StatusOr<int> zone = ZoneNamed(state_, query.zone()); zone.ok()) {
      space.bounds = PresentShapeOf(state_.zones[*zone], state_);
    } else {
      ASSIGN_OR_RETURN(const int trigger,
                       EntryNamed(rules_.mission.triggers, "zone or trigger", query.zone()));
      space = rules_.mission.triggers[trigger];
    }
    std::vector<Slot> slots = state_.roster.by_name;
    if (!query.who().empty()) {
      ASSIGN_OR_RETURN(slots, InPlay(query.who()));
    }
    std::erase_if(slots, [&](Slot slot) {
      return !state_.world.bodies[slot].in_play() ||
             !space.Contains(state_.world.bodies[slot].position());
    });
    return Names(slots);
  }

  absl::Status PathLength(const v1::PathLengthQuery& query) {
    RETURN_IF_ERROR(CheckEnds(query));
    const Level& level = *frame_.model.level;
    ASSIGN_OR_RETURN(const NavPoint from, SnapToGround(level, FromPoint(query.from())));
    ASSIGN_OR_RETURN(const NavPoint to, SnapToGround(level, FromPoint(query.to())));
    if (frame_.scratch.workers.empty()) frame_.scratch.workers.resize(1);
    std::optional<RouteSearch>& search = frame_.scratch.workers.front().workspace.route_search;
    if (!search) search.emplace(level.navmesh());
    const NavOverlay overlay =
        TravellersOverlay(rules_, frame_.model.blocker_sites, state_.world.overlay.standing,
                          LockedDoors(state_.world));
    const Route route = search->Find(from, to, overlay, kUnlimitedExpansions);
    if (route.status != RouteStatus::kComplete) return absl::OkStatus();
    return Number(enfilade::PathLength(
        StraightPath(level.navmesh(), route.polys, from.position, to.position)));
  }

  absl::Status Sees(const v1::SeesQuery& query) {
    ASSIGN_OR_RETURN(const std::vector<Slot> observers, InPlay(query.who()));
    ASSIGN_OR_RETURN(const std::vector<Slot> targets, InPlay(query.target()));
    const auto is_seen_target = [&](const SightTimer& timer) {
      return timer.seen && std::ranges::binary_search(targets, timer.body.slot);
    };
    return Truth(std::ranges::any_of(observers, [&](Slot slot) {
      return state_.world.bodies[slot].alive() &&
             std::ranges::any_of(state_.eyes[slot].AllTimers(), is_seen_target);
    }));
  }

  const Frame& frame_;
  const Rules& rules_;
  const State& state_;
  Value& answer_;
};

// The middle of an area may be in a wall or a fountain.
Vec3 GroundOf(const Navmesh& navmesh, const Cylinder& area) {
  constexpr float kUnderfootMeters = 0.5F;
  std::optional<NavPoint> ground = navmesh.Nearest(area.base, kUnderfootMeters);
  if (!ground) ground = navmesh.Nearest(area.base, area.radius_meters, /*island=*/0);
  return ground ? ground->position : area.base;
}

}  // namespace

absl::Status AnswerQuery(const Frame& frame, const v1::Query& query, Value& answer) {
  return QueryAnswerer(frame, answer).Answer(query);
}

absl::StatusOr<Vec3> FindNamedPoint(const Model& model, const State& state,
                                    const std::string& name) {
  const MissionRules& mission = model.rules.mission;
  std::optional<Vec3> found;
  std::vector<std::string> names;
  const auto offer = [&](const std::string& own_name, Vec3 point) {
    if (!found && own_name == name) found = point;
    if (!found) names.push_back(own_name);
  };
  for (const MarkerRules& place : mission.places) offer(place.name, place.at.position);
  const auto offer_area = [&](const std::string& own_name, const Cylinder& area) {
    offer(own_name, own_name == name ? GroundOf(model.level->navmesh(), area) : area.base);
  };
  for (const Zone& zone : state.zones) offer_area(zone.name, PresentShapeOf(zone, state));
  for (const TriggerRules& trigger : mission.triggers) offer_area(trigger.name, trigger.bounds);
  for (const MarkerRules& point : mission.flee_points) offer(point.name, point.at.position);
  for (const MarkerRules& point : mission.firing_points) offer(point.name, point.at.position);
  for (const TurretRules& turret : mission.turrets) offer(turret.name, turret.at.position);
  for (const PickupRules& pickup : model.rules.pickups) offer(pickup.name, pickup.at.position);
  for (const Objective& objective : state.mode.objectives)
    offer(objective.setup.name, objective.setup.area.base);
  if (found) return *found;
  if (const std::optional<Slot> slot = state.roster.Find(name))
    return state.world.bodies[*slot].position();
  if (const Departure* departure = state.roster.FindDeparture(name)) return departure->position;
  return BadInput("there is no place or character '%s'%s", name, Suggestion(name, names));
}

}  // namespace enfilade
