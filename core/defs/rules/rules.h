// A scenario compiled to plain structs: names are indices, times are ticks, and nothing is unset.
// definitions.proto says what each field means.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/base/shapes/cylinder.h"
#include "core/base/shapes/upright_box.h"
#include "core/base/ticks.h"
#include "core/base/vec.h"
#include "core/defs/rules/mind_rules.h"
#include "core/defs/rules/mission_rules.h"
#include "core/defs/rules/mode_rules.h"
#include "core/defs/rules/pickup_rules.h"
#include "core/defs/rules/projectile_rules.h"
#include "core/defs/rules/skill_rules.h"
#include "core/defs/rules/weapon_rules.h"

namespace enfilade {

inline constexpr int kMaxCharacters = 100'000;
inline constexpr int kMaxWeaponSlots = 4;

using ArchetypeId = uint32_t;

struct FactionRules {
  std::string name;
  FactionSet enemies = 0;
  FactionSet friends = 0;  // Itself and its allies.
  bool friendly_fire = true;
  CommanderRules commander;
};

struct BodyRules {
  float radius_meters = 0;
  float height_meters = 0;
  float crouch_height_meters = 0;
  float walk_speed = 0;  // Metres a second, like the four below.
  float run_speed = 0;
  float sprint_speed = 0;
  float crouch_speed = 0;
  float roll_speed = 0;
  Tick roll_ticks = 1;
  float turn_degrees_per_tick = 0;
  float footstep_meters = 0;
};

// An archetype with everything that it names filled in.
struct ArchetypeRules {
  std::string name;
  std::vector<std::string> skills;
  SkillNumbers skill_numbers;
  std::map<std::string, SkillPriority> skill_priorities;  // Of every skill, listed or not.
  HabitRules habits;
  int health = 1;
  bool invulnerable = false;
  float regen_per_second = 0;
  Tick regen_delay_ticks = 0;
  Tick stunned_ticks = 0;
  Tick body_ticks = 0;
  float duck_seconds = 0;
  float cover_wear = 0;
  int receiver_class = 0;
  BodyRules body;
  std::string character_class;
  // The AI's weapons by slot, as indices into Rules::weapon_skills. At most kMaxWeaponSlots.
  std::vector<int> weapon_skills;
  bool tracks_aim = false;     // With every weapon, as its first weapon skill is tracked.
  bool takes_weapons = false;  // As an AI, it picks weapons up.
  bool finite_rounds = false;
  Tick dropped_weapon_ticks = 0;
  int difficulty = 0;                    // An index into Rules::difficulties.
  std::vector<WeaponId> player_weapons;  // At most kMaxWeaponSlots.
  std::vector<int> grenades;             // Indices into Rules::grenades.
  TargetingRules targeting;
  VisionRules vision;
  HearingRules hearing;
  SuppressionRules suppression;
  ReportRules reports;
  int behavior = 0;  // An index into Rules::behaviors.
  StrikeRules strike;
  float shield_degrees = 0;
  Tick downed_ticks = 0;
  Tick revive_ticks = 0;
  float revive_health_share = 1;
  Tick think_ticks = 0;  // Between the turns of two members of a group to think, or 0.
  std::optional<int> look;
  std::optional<int> remap;
};

struct DamageRules {
  static constexpr int kMissing = -1;

  std::vector<std::string> receiver_classes;
  std::vector<std::vector<int>> cells;  // By receiver class, then by WeaponId.
};

struct PatrolStop {
  AuthoredPoint at;
  Tick wait_ticks = 0;
  std::optional<float> facing_degrees;
};

enum class PatrolMode : uint8_t { kLoop, kBackAndForth, kOnce };

struct PatrolRules {
  std::string name;
  std::vector<PatrolStop> stops;  // Not empty.
  PatrolMode mode = PatrolMode::kLoop;
};

// A Spawn or a PlayerSpawn.
struct SpawnRules {
  std::string name;
  FactionId faction = 0;
  ArchetypeId archetype = 0;
  AuthoredPoint at;
  std::optional<float> facing_degrees;
  int count = 1;
  bool numbered = false;  // `count` was given, so the members are NAME.1, NAME.2 and so on.
  float radius_meters = 0;
  int squad_size = 1;
  std::optional<AuthoredPoint> goal;  // The goal of the spawn's order.
  bool pulls_back = false;            // Whether the order is to pull back, not to advance.
  std::optional<int> patrol;
  std::optional<int> zone;
  std::optional<Tick> respawn_ticks;
  std::optional<int> lives;
  bool active = true;
  std::optional<int> pack;
  std::optional<ArchetypeId> stand_in;
};

struct ZoneRules {
  std::string name;
  Cylinder shape;
  std::string follow;
  bool no_cover = false;
  std::string origin;  // For errors.
};

struct CoverRules {
  AuthoredPoint at;
  float facing_degrees = 0;
  std::optional<AuthoredPoint> fire_from;
};

// A Blocker, a Prop or a Door. A door stands while it is shut.
struct BlockerRules {
  std::string name;
  uint32_t first_box = 0;  // Its places are a run of Rules::blocker_boxes.
  uint32_t places = 1;
  bool enabled = true;
  bool stops_sight = true;
  bool stops_bullets = true;
  int health = 0;  // 0 if nothing breaks it.
  int receiver_class = 0;
  bool is_door = false;
  bool locked = false;
  float sound_meters = 0;

  bool breakable() const { return health > 0; }
};

struct AcousticRules {
  float door_meters = 0;
  float wall_factor = 1;
  float wall_meters = 0;
};

enum class LinkKind : uint8_t { kVault, kJump, kDrop, kClimb, kLadder };
inline constexpr std::array kLinkKindNames = {"vault", "jump", "drop", "climb", "ladder"};

struct LinkRules {
  std::string name;
  LinkKind kind = LinkKind::kVault;
  AuthoredPoint from;
  AuthoredPoint to;
  bool both_ways = false;
  std::optional<float> seconds;
  std::string action;
  std::vector<std::string> character_classes;  // Empty for all.
};

struct Expectations;
struct WrittenDefinitions;

enum class EndWhen : uint8_t { kLastSide, kScript };

struct Rules {
  TickRate rate;
  EndWhen end_when = EndWhen::kLastSide;
  bool fog_of_war = true;
  bool lag_compensation = true;
  Tick resume_ticks = 0;
  std::vector<FactionRules> factions;           // Sorted by name.
  std::vector<WeaponRules> weapons;             // Sorted by name.
  std::vector<WeaponSkillRules> weapon_skills;  // Sorted by name, like the next three.
  std::vector<DifficultyRules> difficulties;
  std::vector<PickupRules> pickups;
  std::vector<TargetingRules> targetings;
  std::vector<SkillRules> skills;  // The standard ones, and then those in Lua by name.
  // The named archetypes, sorted by name; then one for each set of overrides that spawns make,
  // under the name of the archetype that it started from.
  std::vector<ArchetypeRules> archetypes;
  std::vector<BehaviorRules> behaviors;  // Sorted by name, like the zones.
  std::vector<ZoneRules> zones;
  std::vector<CoverRules> covers;
  std::vector<BlockerRules> blockers;  // The blockers by name, then the props, then the doors.
  std::vector<UprightBox> blocker_boxes;
  std::vector<ProjectileRules> projectiles;  // Those of the grenades, and then those of weapons.
  std::vector<GrenadeRules> grenades;        // Sorted by name, like the foliage.
  std::vector<FoliageRules> foliage;
  std::vector<LinkRules> links;
  bool find_links = false;
  bool has_doors = false;
  bool has_glass = false;  // Some blocker does not stop sight, and may stop bullets.
  AcousticRules acoustics;
  float longest_ramp_seconds = 0;  // Of any weapon skill's cover ramp.
  bool has_tracked_aim = false;    // In any weapon skill.
  bool has_items = false;          // There are pickups, or someone drops a weapon.
  DamageRules damage;
  std::vector<PatrolRules> patrols;
  std::vector<SpawnRules> spawns;
  std::vector<SpawnRules> player_spawns;
  MissionRules mission;
  std::optional<ModeRules> mode;
  std::vector<ObjectiveRules> objectives;  // Sorted by name.
  FactionSet sides = 0;                    // The factions that play for objectives.
  bool call_outs = false;
  std::shared_ptr<const Expectations> expectations;   // No match reads them.
  std::shared_ptr<const WrittenDefinitions> written;  // What all this was compiled from.
  // A hash of the resolved values. Comments, key order, encodings and file paths do not change it.
  uint64_t hash = 0;

  const ProjectileRules& ProjectileInSlot(const ArchetypeRules& archetype, int grenade_slot) const {
    return projectiles[grenades[archetype.grenades[grenade_slot]].projectile];
  }

  Supplies SuppliesOf(int pickup, WeaponId dropped) const {
    return pickup == kDroppedWeapon ? Supplies{.weapon = dropped} : pickups[pickup].supplies;
  }

  // The weapons that an AI of this archetype begins with.
  std::vector<WeaponId> WeaponsOf(const ArchetypeRules& archetype) const {
    std::vector<WeaponId> ids;
    ids.reserve(archetype.weapon_skills.size());
    for (const int skill : archetype.weapon_skills) ids.push_back(weapon_skills[skill].weapon);
    return ids;
  }

  // How such an AI would fire a weapon that it found, or kNoWeaponSkillIndex if it would not.
  int SkillFor(const ArchetypeRules& archetype, WeaponId weapon) const {
    if (!archetype.takes_weapons) return kNoWeaponSkillIndex;
    for (const int skill : archetype.weapon_skills) {
      if (weapon_skills[skill].weapon == weapon) return skill;
    }
    const int usual = weapons[weapon].usual_skill;
    return usual >= 0 || archetype.weapon_skills.empty() ? usual : archetype.weapon_skills.front();
  }

  // How it moves its view with that weapon skill in hand. Null for rolled aim.
  const TrackingRules* TrackingOf(const ArchetypeRules& archetype,
                                  const WeaponSkillRules& skill) const {
    if (skill.tracked) return &skill.tracking;
    return archetype.tracks_aim ? &weapon_skills[archetype.weapon_skills.front()].tracking
                                : nullptr;
  }
};

}  // namespace enfilade
