/* Enfilade inside your own process. This is the whole interface of libenfilade, in C99.
 *
 * A function that returns an int gives gRPC's status number, which is 0 for success. None throws,
 * logs, handles a signal or exits. A host is for one thread at a time, and hosts share nothing.
 * Whatever a call points you to belongs to the host, and lasts until the next call on that host.
 *
 * Units are metres, seconds and degrees. Y is up. Facing 0 looks along +Z, and 90 along +X.
 */
#ifndef ENFILADE_H
#define ENFILADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): these are C's names. */

/* Such as "0.1.0". The structs below are those of one minor version. */
const char* enfilade_version(void);

/* ---- Hosts ---- */

/* It holds matches, as a server does. */
typedef struct enfilade_host enfilade_host;

typedef struct enfilade_options {
  /* How many threads share the work, counting the caller's. 0 is one for each core. */
  uint32_t threads;
  /* Requests reach only the files under it, and saves and recordings are written to it. With NULL
   * they can read any path, and write to the working directory. */
  const char* content_folder;
} enfilade_options;

/* With one thread and no content folder. NULL if there is no memory. */
enfilade_host* enfilade_host_create(void);
/* If it fails, `*host` is NULL, and enfilade_error(NULL) says why. */
int enfilade_host_create_with(const enfilade_options* options, enfilade_host** host);
/* Ends its matches, and finishes their recordings. NULL is allowed. */
void enfilade_host_destroy(enfilade_host* host);

/* Why the host's last call failed, or "". With NULL, why the last call on this thread that had no
 * host did. */
const char* enfilade_error(const enfilade_host* host);

/* ---- Messages ---- */

/* Calls a method of ControlService or MatchService, such as "StepMatch". `*reply` is the response,
 * or else an error message. The methods that take or give an endless stream are left out. */
int enfilade_call_json(enfilade_host* host, const char* method, const char* request,
                       const char** reply);

/* The same in binary protobuf. */
int enfilade_call(enfilade_host* host, const char* method, const void* request, size_t request_size,
                  const void** reply, size_t* reply_size);

/* ---- A game's loop ---- */

typedef struct enfilade_vec3 {
  float x, y, z;
} enfilade_vec3;

/* A character that your game moves: the message Puppet, whose fields say more. It stays as it was
 * last set. All but the name may be left as zeros. */
typedef struct enfilade_puppet {
  const char* name;      /* A new name adds a puppet. */
  const char* faction;   /* Of a new puppet. */
  const char* archetype; /* Of a new puppet. NULL is `player`. */
  enfilade_vec3 at;      /* Its feet. */
  enfilade_vec3 velocity;
  enfilade_vec3 fire_at; /* If it `fires`, one shot goes from its eye through this point. */
  float facing;
  float pitch;
  float noise_radius;
  uint32_t weapon_slot;
  int32_t health; /* If it `sets_health`. */
  bool fires;
  bool harmless; /* Its shot is heard and felt, but your game reports the hits. */
  bool sets_health;
  bool crouch;
  bool aim;
  bool use;
} enfilade_puppet;

/* What it takes to draw a character. */
typedef struct enfilade_character {
  const char* name;
  const char* faction;
  const char* archetype;
  const char* weapon; /* "" if it holds none. */
  const char* animation;
  uint32_t id; /* From 1. It lasts through respawns. */
  enfilade_vec3 position;
  enfilade_vec3 velocity;
  float facing;
  float pitch;
  int32_t health;       /* 0 when it is dead or downed. */
  uint32_t action;      /* A value of the enum Action in snapshots.proto. */
  uint32_t action_tick; /* When that began. */
  bool crouching;
  bool is_player; /* A player or a puppet. */
} enfilade_character;

typedef enum enfilade_event_kind {
  ENFILADE_EVENT_OTHER,   /* enfilade_event_json says what. */
  ENFILADE_EVENT_SHOT,    /* The actor's bullet went `from` and `to`, and hit `other`. */
  ENFILADE_EVENT_DAMAGED, /* The actor lost `amount` of health to `other`. */
  ENFILADE_EVENT_KILLED,  /* The actor was killed by `other`. */
  ENFILADE_EVENT_BURST    /* The actor's grenade or rocket burst at `to`. */
} enfilade_event_kind;

typedef struct enfilade_event {
  enfilade_event_kind kind;
  uint32_t actor; /* The id of a character, or 0 for nobody. */
  uint32_t other;
  int32_t amount;
  enfilade_vec3 from;
  enfilade_vec3 to;
} enfilade_event;

/* A match after a tick. */
typedef struct enfilade_frame {
  uint32_t tick;
  bool ended;
  const char* winner;                   /* Once the round has ended: a faction, or "" for a draw. */
  const enfilade_character* characters; /* All who have a body. */
  size_t character_count;
  const enfilade_event* events; /* Of this tick. */
  size_t event_count;
} enfilade_frame;

/* Sets the puppets, and runs one tick of a stepped match: the same as StepMatch with a `set_puppet`
 * for each. If a puppet is refused, no tick runs. Nor does one once the round has ended. The arrays
 * are used again, so nothing is allocated for them once they have grown. */
int enfilade_step(enfilade_host* host, const char* match_id, const enfilade_puppet* puppets,
                  size_t puppet_count, enfilade_frame* frame);

/* One of the events of a match's last tick, as the message Event. It leaves the frame as it is. */
int enfilade_event_json(enfilade_host* host, const char* match_id, size_t index, const char** json);

/* ---- Learning agents ----
 *
 * An action and an observation are nothing but floats, each from -1 to 1. Sideways and bearings are
 * positive the way that facing rises, which is the agent's left. A bearing of 1 is 180 degrees from
 * where it faces, an elevation of 1 is 90 degrees above where it looks, a distance of 1 is 100 m or
 * more, and a speed of 1 is 10 m/s. What is not there is all zeros.
 */

/* A player, in a stepped match of its own. */
typedef struct enfilade_agent {
  const char* match_id;
  const char* name;
  const char* faction;
  uint32_t seed;
  bool restarts; /* Its match begins a new round, with that seed. */
} enfilade_agent;

/* A player's inputs. A button is held while it is above 0. */
typedef struct enfilade_action {
  float forward, sideways;
  float turn, tilt; /* Of the view. 1 is 360 and 90 degrees a second. */
  float fire, aim, sprint, crouch, roll, reload, use, jump, melee, throw_grenade;
  float weapon, grenade; /* Which of those that it carries: from 0, the first, to 1, the last. */
} enfilade_action;

typedef struct enfilade_self {
  float alive;
  float health;      /* As a share of its whole. */
  float hurt;        /* 1 when it is wounded, fading over half a second. */
  float suppression; /* From bullets that pass near. */
  float crouching;
  float x, y, z; /* From one side of the level's bounds to the other. */
  float heading_x, heading_z, pitch;
  float speed_forward, speed_sideways;
  float weapon; /* As in an action. */
  float loaded; /* As a share of the magazine. */
  float reloading;
  float grenades; /* 1 is four or more. */
} enfilade_self;

/* Someone or something that is in the agent's cones of sight, with nothing in the way. */
typedef struct enfilade_sighting {
  float seen;
  float bearing, elevation, distance; /* Of the chest, or of the head if only that shows. */
  float speed_away, speed_sideways;
  float facing_me; /* 1 if it faces the agent, and -1 if it faces away. */
  float crouching;
} enfilade_sighting;

/* Where a sound seems to be, with the errors of the agent's hearing. */
typedef struct enfilade_sound {
  float heard;
  float bearing, distance;
} enfilade_sound;

/* An objective, as far as the agent's side has learnt of it. */
typedef struct enfilade_objective {
  float active;
  float bearing, distance;
  float owner;    /* 1 is the agent's side, -1 another, and 0 nobody. */
  float progress; /* Positive if the agent's side is taking it. */
  float carried;  /* 1 by the agent's side, and -1 by another. */
  float mine;     /* The agent carries it. */
} enfilade_objective;

/* Made only of what the agent's body perceives, and what its side is told of objectives. */
typedef struct enfilade_observation {
  enfilade_self self;
  enfilade_sighting enemies[4]; /* The nearest first. */
  enfilade_sighting friends[4]; /* And neutrals. */
  enfilade_sighting grenade;
  enfilade_sound gunfire, footsteps, shot_at;
  float walls[9];                   /* Distances at waist height, at bearings from -90 to 90. */
  enfilade_objective objectives[4]; /* The first that are active. */
} enfilade_observation;

/* What came of a step, from which to make a reward. It is the truth, so keep it from the policy. */
typedef struct enfilade_outcome {
  int32_t tick;
  int32_t damage_dealt, damage_taken, kills, deaths; /* The agent's own, dealt to enemies. */
  int32_t points, enemy_points;                      /* What the mode gave to the sides. */
  int32_t ended;                                     /* 1 if the round is over. */
  int32_t won;                                       /* Then 1, -1, or 0 for a draw. */
} enfilade_outcome;

/* Steps each agent's match for `ticks`, on all of the host's threads. Each array has `count` items.
 * An agent who restarts, or is not yet in its match, joins it and runs one tick with no action. If
 * one agent fails, the others may still have been stepped. */
int enfilade_step_agents(enfilade_host* host, const enfilade_agent* agents,
                         const enfilade_action* actions, size_t count, uint32_t ticks,
                         enfilade_observation* observations, enfilade_outcome* outcomes);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif /* ENFILADE_H */
