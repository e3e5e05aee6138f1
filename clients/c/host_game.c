/* A game with its own loop and its own hero, who strafes and fires at three of Enfilade's riflemen.
 * It records the match in host_game.rec, and prints the hash of the last state. */
#include <enfilade.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const kCreate =
    "{\"stepped\": true, \"seed\": 7, \"record\": \"host_game.rec\", \"scenario_yaml\": \""
    "level: range\\n"
    "factions: {red: {hostile_to: [blue]}, blue: {}}\\n"
    "spawns: [{name: red, faction: red, at: [0, 0, 30], facing: 180, radius: 6, count: 3}]\"}";

static void check(const enfilade_host* host, int status) {
  if (status == 0) return;
  fprintf(stderr, "error %d: %s\n", status, enfilade_error(host));
  exit(1);
}

static const char* name_of(const enfilade_frame* frame, uint32_t id) {
  for (size_t i = 0; i < frame->character_count; ++i) {
    if (frame->characters[i].id == id) return frame->characters[i].name;
  }
  return "nobody";
}

/* The game's own rules: the hero goes from side to side, and fires twice a second. */
static void play(enfilade_puppet* hero, const enfilade_frame* frame) {
  hero->velocity.x = frame->tick / 60 % 2 == 0 ? 3.75F : -3.75F;
  hero->at.x += hero->velocity.x / 30;
  hero->fires = false;
  for (size_t i = 0; i < frame->character_count && frame->tick % 15 == 0; ++i) {
    const enfilade_character* other = &frame->characters[i];
    if (other->is_player || other->health == 0) continue;
    hero->fires = true;
    hero->fire_at = other->position;
    hero->fire_at.y += 1;
  }
}

int main(void) {
  enfilade_host* host = enfilade_host_create();
  const char* reply = NULL;
  check(host, enfilade_call_json(host, "CreateMatch", kCreate, &reply));

  /* The game keeps the hero's health, so hits on him are only reported. */
  enfilade_puppet hero = {.name = "hero", .faction = "blue", .sets_health = true, .health = 100};
  enfilade_frame frame = {0};
  int harm = 0;
  while (!frame.ended && frame.tick < 30 * 60) {
    play(&hero, &frame);
    check(host, enfilade_step(host, "", &hero, 1, &frame));
    for (size_t i = 0; i < frame.event_count; ++i) {
      const enfilade_event* event = &frame.events[i];
      const char* actor = name_of(&frame, event->actor);
      if (event->kind == ENFILADE_EVENT_KILLED)
        printf("tick %u: %s killed %s\n", frame.tick, name_of(&frame, event->other), actor);
      if (event->kind == ENFILADE_EVENT_DAMAGED && strcmp(actor, hero.name) == 0)
        harm += event->amount;
    }
  }
  printf("after %u ticks the winner is '%s'; the hero took %d\n", frame.tick, frame.winner, harm);

  check(host, enfilade_call_json(host, "GetState", "{\"query\": {\"hash\": true}}", &reply));
  printf("hash %.16s\n", strstr(reply, "\"hash\":\"") + strlen("\"hash\":\""));
  enfilade_host_destroy(host);
  return 0;
}
