// The names that a player sees in the world: on friends who matter, and on things to use.
import { Action } from "@enfilade/proto";

import { INK } from "../match/palette";
import type { Session } from "../match/session";
import type { Soldier } from "../match/timeline";
import { distance, raised, type Point } from "../math";
import type { Label } from "../view/labels";
import { spoken } from "../words";

export interface Signpost extends Label {
  /** Whether the player should go there, so that the compass shows it too. */
  readonly isGoal: boolean;
}

/** Something usable that no caption speaks of is named from this near. */
const NEAR_METERS = 10;

function wordsOf(text: string): string {
  return ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")} `;
}

export class Signposts {
  /** Friends who have spoken are worth a name. */
  private readonly speakers = new Set<string>();

  constructor(private readonly session: Session) {
    session.happened.on(({ actor, kind }) => {
      if (kind.case === "said") this.speakers.add(actor);
    });
  }

  /** Whoever or whatever a caption names is a goal, and so is a friend who is down. */
  around(feet: Point, friends: readonly Soldier[]): Signpost[] {
    const { level, timeline } = this.session;
    const captions = timeline.latest?.snapshot.captions ?? [];
    const told = wordsOf(captions.map(({ text }) => text).join(" "));
    const isNamed = (name: string) => captions.length > 0 && told.includes(wordsOf(name));
    const away = (at: Point) => `${Math.round(distance(at, feet))} m`;

    const posts: Signpost[] = [];
    for (const friend of friends) {
      const { name, isPlayer, action } = friend.row;
      const color = this.session.colorOf(name);
      const isGoal = !isPlayer && isNamed(name);
      if (action === Action.DOWNED) {
        const text = `${name} is down · ${away(friend)}`;
        posts.unshift({ text, at: raised(friend, 0.8), color, isGoal: true });
      } else if (action !== Action.STUNNED && (isPlayer || isGoal || this.speakers.has(name))) {
        posts.push({ text: name, at: raised(friend, 2), color, isGoal });
      }
    }
    for (const { kind, name, at } of level?.message.markers ?? []) {
      if (kind !== "usable_trigger" || !at) continue;
      const isGoal = isNamed(name);
      if (!isGoal && distance(at, feet) > NEAR_METERS) continue;
      const text = `${spoken(name)} · ${away(at)}`;
      posts.push({ text, at: raised(at, 1.7), color: INK.accent, isGoal });
    }
    return posts;
  }
}
