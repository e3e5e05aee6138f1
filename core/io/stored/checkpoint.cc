#include "core/io/stored/checkpoint.h"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

#include "core/base/serial/field_wire.h"
#include "core/base/status.h"
#include "core/io/stored/mode_checkpoint.h"
#include "core/mind/arbiter/arbiter.h"
#include "core/mind/arbiter/decide.h"
#include "core/sim/entities/blocking.h"
#include "core/sim/entities/items.h"
#include "core/sim/entities/squads.h"
#include "core/sim/scratch.h"
#include "core/sim/tuning.h"
#include "core/world/weapons/loadout.h"

namespace enfilade {
namespace {

NavPoint OnNewGround(const Model& model, Vec3 position) {
  const Navmesh& navmesh = model.level->navmesh();
  for (const float meters : {2.0F, 50.0F}) {
    if (const std::optional<NavPoint> ground = navmesh.Nearest(position, meters)) return *ground;
  }
  return model.level->landmarks().front().point;
}

void MigrateOrder(const Model& model, Order& order) {
  if (order.kind == OrderKind::kNone) return;
  const NavPoint goal = OnNewGround(model, order.goal);
  order.goal = goal.position;
  order.polygon = goal.poly;
}

void MigrateMind(const Model& model, const Body& body, Mind& mind) {
  Mind old = std::move(mind);
  MigrateOrder(model, old.orders.order);
  old.post.at = OnNewGround(model, old.post.at.position);
  if (old.task.kind == TaskKind::kMoveTo)
    old.task.goal = OnNewGround(model, old.task.goal.position);
  mind = NewMind(model.ai, body.archetype, old.orders, old.post);
  mind.order_done = old.order_done;
  mind.beliefs = old.beliefs;
  // Older versions had room for more contacts. The stalest give way.
  std::vector<Contact>& contacts = mind.beliefs.contacts;
  std::ranges::stable_sort(contacts, std::greater(), &Contact::tick);
  contacts.resize(std::min<size_t>(contacts.size(), kMaxContacts));
  mind.projectiles = old.projectiles;
  mind.task = old.task;
  for (const LuaSkillMemory& memory : old.memories.of_lua) {
    const auto kept = std::ranges::find(mind.memories.of_lua, memory.skill, &LuaSkillMemory::skill);
    if (kept != mind.memories.of_lua.end()) kept->table = memory.table;
  }
  RefreshSkills(model.ai, mind);
}

void MigrateCharacter(const Model& model, Slot slot, State& state) {
  Character& character = state.roster.characters[slot];
  character.home.at = OnNewGround(model, character.home.at.position);
  MigrateOrder(model, character.orders.order);

  Body& body = state.world.bodies[slot];
  const Vec3 position = body.traversal.active() ? body.traversal.landing.position : body.position();
  body.at = OnNewGround(model, position);
  if (body.is_puppet) body.at.position = position;
  body.traversal = {};
  body.shelter = {};
  MigrateMind(model, body, state.minds[slot]);
  body.difficulty = DifficultyOf(model.ai, body.archetype, character.orders);
  if (!body.is_player) state.intents[slot] = {.facing_degrees = body.facing_degrees};
  state.announcements[slot] = {.destination = body.at};
}

void MigrateFactions(const Model& model, State& state) {
  const size_t factions = model.rules.factions.size();
  state.tracks.resize(factions);
  state.scores.resize(factions);
  state.factions.resize(factions);
  for (FactionMind& faction : state.factions) {
    faction.searched_ticks.assign(model.level->landmarks().size(), kLongAgo);
    faction.overlay = TravellersOverlay(model.rules, model.blocker_sites, faction.overlay.standing,
                                        faction.locked_doors);
    faction.rooms = {};
  }
  state.world.overlay = OverlayOf(model.blocker_sites, state.world.overlay.standing);
  if (state.world.blockers.size() == model.rules.blockers.size()) return;
  state.world.blockers.clear();
  SetUpBlockers(model, state);
}

// Before simulation version 3, a squad was a run of slots, which each member's orders repeated.
// A slot that was freed may have gone to a stranger since.
struct StateWithRuns {
  struct Run {
    Slot begin = 0;
    int size = 0;
    ENFILADE_FIELDS(Run, (3, begin), (4, size));
  };
  struct Member {
    Run run;
    ENFILADE_FIELDS(Member, (7, run));
  };

  std::vector<Member> minds;
  ENFILADE_FIELDS(StateWithRuns, (9, minds));
};

// Whether the squads and their members agree on who belongs to which.
bool SquadsFit(const State& state) {
  std::vector<int> squad_of(state.slots(), kNoSquad);
  for (int squad = 0; squad < std::ssize(state.squads); ++squad) {
    if (state.squads[squad].members.size() < 2) return false;
    for (const Slot member : state.squads[squad].members) {
      if (member >= state.slots()) return false;
      squad_of[member] = squad;
    }
  }
  const auto own = [](const auto& one) { return one.orders.squad; };
  return std::ranges::equal(state.roster.characters, squad_of, {}, own) &&
         std::ranges::equal(state.minds, squad_of, {}, own);
}

absl::Status MigrateSquads(std::string_view saved_state, State& state) {
  StateWithRuns old;
  RETURN_IF_ERROR(LoadFields(saved_state, old));
  if (!state.squads.empty() && SquadsFit(state)) return absl::OkStatus();

  old.minds.resize(state.slots());
  std::map<int, std::vector<Slot>> squads;  // By old number, or by the first slot of the run.
  for (Slot slot = 0; slot < state.slots(); ++slot) {
    Character& character = state.roster.characters[slot];
    const StateWithRuns::Run run = old.minds[slot].run;
    const int squad = run.size > 1 ? static_cast<int>(run.begin) : character.orders.squad;
    if (squad != kNoSquad && !character.removed()) squads[squad].push_back(slot);
    character.orders.squad = state.minds[slot].orders.squad = kNoSquad;
  }
  state.squads.clear();
  for (auto& [squad, members] : squads) AddSquad(std::move(members), state);
  return absl::OkStatus();
}

// Before simulation version 5, a soldier had one weapon, and its body said how that was fired.
struct StateWithGivenSkills {
  struct OldBody {
    int given_skill = kNoWeaponSkillIndex;
    ENFILADE_FIELDS(OldBody, (34, given_skill));
  };
  struct OldWorld {
    std::vector<OldBody> bodies;
    ENFILADE_FIELDS(OldWorld, (1, bodies));
  };

  OldWorld world;
  ENFILADE_FIELDS(StateWithGivenSkills, (7, world));
};

bool GunFits(const Rules& rules, const Body& body, const Gun& gun) {
  const auto is_known = [&](const Magazine& magazine) {
    return magazine.weapon < rules.weapons.size() &&
           magazine.skill < std::ssize(rules.weapon_skills) &&
           (body.is_player || magazine.skill >= 0);
  };
  return gun.held < std::max<size_t>(gun.magazines.size(), 1) &&
         gun.stowed.size() <= kMaxWeaponSlots && std::ranges::all_of(gun.magazines, is_known) &&
         std::ranges::all_of(gun.stowed, is_known);
}

absl::Status MigrateGuns(std::string_view saved_state, const Rules& rules, World& world) {
  StateWithGivenSkills old;
  RETURN_IF_ERROR(LoadFields(saved_state, old));
  old.world.bodies.resize(world.bodies.size());
  for (Slot slot = 0; slot < world.bodies.size(); ++slot) {
    Body& body = world.bodies[slot];
    Gun& gun = world.guns[slot];
    if (GunFits(rules, body, gun)) continue;
    const ArchetypeRules& archetype = rules.archetypes[body.archetype];
    const Gun saved = std::exchange(gun, NewGun(rules, archetype, body.is_player));
    gun.pouch = saved.pouch;
    const int given = old.world.bodies[slot].given_skill;
    if (!body.is_player && given >= 0 && given < std::ssize(rules.weapon_skills))
      GiveWeaponSkill(rules, archetype, given, gun);
    if (gun.armed() && saved.armed() && saved.magazines[0].weapon == gun.magazine().weapon)
      gun.magazines[gun.held].loaded = saved.magazines[0].loaded;
    body.turret = kNoTurret;  // A gunner takes it again.
  }
  return absl::OkStatus();
}

// `items` are PlacedItems or KnownItems.
bool ItemsFit(const Rules& rules, const auto& items) {
  const auto pickups = std::ssize(rules.pickups);
  for (int i = 0; i < std::ssize(items); ++i) {
    const Item& item = items[i].item;
    if (item.pickup != (i < pickups ? i : kDroppedWeapon) || item.weapon >= rules.weapons.size())
      return false;
  }
  return std::ssize(items) >= pickups;
}

bool ItemsFit(const Rules& rules, const State& state) {
  return ItemsFit(rules, state.world.items) &&
         std::ranges::all_of(state.factions, [&](const FactionMind& faction) {
           return ItemsFit(rules, faction.items);
         });
}

void MigrateItems(const Model& model, State& state) {
  if (!ItemsFit(model.rules, state)) SetUpItems(model, state);
  const auto move = [&](Item& item) {
    const NavPoint ground = OnNewGround(model, item.position);
    item.position = ground.position;
    item.polygon = ground.poly;
  };
  for (PlacedItem& placed : state.world.items) move(placed.item);
  for (FactionMind& faction : state.factions) {
    for (KnownItem& known : faction.items) move(known.item);
  }
}

bool HasItsCharacters(const Rules& rules, const State& state) {
  const auto is_known = [&](const auto& one) {
    return one.archetype < rules.archetypes.size() && one.faction < rules.factions.size();
  };
  const auto has_known_difficulty = [&](const auto& one) {
    return one.orders.difficulty < std::ssize(rules.difficulties);
  };
  return state.roster.characters.size() == state.slots() &&
         std::ranges::all_of(state.roster.by_name,
                             [&](Slot slot) { return slot < state.slots(); }) &&
         std::ranges::all_of(state.roster.characters, has_known_difficulty) &&
         std::ranges::all_of(state.minds, has_known_difficulty) &&
         state.world.guns.size() == state.slots() &&
         std::ranges::all_of(state.world.bodies, is_known) &&
         std::ranges::all_of(state.roster.characters, is_known);
}

}  // namespace

absl::Status PatchCheckpoint(std::span<const std::string> sets, Checkpoint& checkpoint) {
  if (sets.empty()) return absl::OkStatus();
  const Model& base = *checkpoint.model;
  State& state = checkpoint.state;
  Scratch before;
  Scratch after;
  const Model& untouched = LiveModel(base, state, before);
  ASSIGN_OR_RETURN(state.mission.tuning, WithSettings(base, state.mission.tuning, sets));
  ApplyNewRules(untouched, LiveModel(base, state, after), state);
  return absl::OkStatus();
}

bool FitsItsModel(const Checkpoint& checkpoint) {
  const State& state = checkpoint.state;
  const Model& model = *checkpoint.model;
  const auto all_are = [](size_t size, const auto&... lists) {
    return ((lists.size() == size) && ...);
  };
  const auto knows_level = [&](const FactionMind& faction) {
    return faction.searched_ticks.size() == model.level->landmarks().size();
  };
  const auto is_equipped = [&](Slot slot) {
    const Body& body = state.world.bodies[slot];
    return body.difficulty >= 0 && body.difficulty < std::ssize(model.rules.difficulties) &&
           GunFits(model.rules, body, state.world.guns[slot]);
  };
  return HasItsCharacters(model.rules, state) && ItemsFit(model.rules, state) &&
         std::ranges::all_of(std::views::iota(Slot{0}, static_cast<Slot>(state.slots())),
                             is_equipped) &&
         std::ranges::all_of(state.roster.by_group,
                             [&](Slot slot) { return slot < state.slots(); }) &&
         all_are(state.slots(), state.eyes, state.minds, state.activities, state.intents,
                 state.announcements) &&
         all_are(model.rules.factions.size(), state.tracks, state.factions, state.scores) &&
         all_are(model.rules.blockers.size(), state.world.blockers) &&
         all_are(model.rules.mission.triggers.size(), state.mission.triggers) &&
         state.zones.size() >= model.rules.zones.size() &&
         std::ranges::all_of(state.activities,
                             [&](const Activity& activity) {
                               return activity.behavior >= 0 &&
                                      activity.behavior < std::ssize(model.rules.behaviors);
                             }) &&
         std::ranges::all_of(state.factions, knows_level) && SquadsFit(state) &&
         ModeFits(model, state) && std::ranges::all_of(state.minds, [&](const Mind& mind) {
           return SkillsFit(model.ai, mind) && mind.beliefs.contacts.size() <= kMaxContacts;
         });
}

absl::Status MigrateState(std::string_view saved_state, Checkpoint& checkpoint) {
  State& state = checkpoint.state;
  Scratch scratch;
  const Model& model = LiveModel(*checkpoint.model, state, scratch);
  if (!HasItsCharacters(model.rules, state))
    return BadInput("its characters do not fit its definitions");

  for (Slot slot = state.minds.size(); slot < state.slots(); ++slot) {
    const Character& character = state.roster.characters[slot];
    state.minds.push_back({.orders = character.orders, .post = character.home});
  }
  state.eyes.resize(state.slots());
  state.activities.assign(state.slots(), {});
  state.intents.resize(state.slots());
  state.announcements.resize(state.slots());
  state.mission.triggers.resize(model.rules.mission.triggers.size());
  for (const ZoneRules& zone : model.rules.zones | std::views::drop(state.zones.size()))
    state.zones.push_back({zone.name, zone.shape, zone.follow});
  // Such an event names a link by its place among those that the old bake found.
  std::erase_if(state.events,
                [](const Event& event) { return event.As<LinkTakenEvent>() != nullptr; });

  MigrateFactions(model, state);
  state.commanders.assign(model.rules.factions.size(), {});
  for (BenchedBot& benched : state.mode.bench)
    benched.bot.home.at = OnNewGround(model, benched.bot.home.at.position);
  MigrateItems(model, state);
  RETURN_IF_ERROR(MigrateGuns(saved_state, model.rules, state.world));
  state.roster.SortNames();
  for (Slot slot = 0; slot < state.slots(); ++slot) MigrateCharacter(model, slot, state);
  for (Squad& squad : state.squads) squad = {std::move(squad.members), squad.leader};
  return MigrateSquads(saved_state, state);
}

}  // namespace enfilade
