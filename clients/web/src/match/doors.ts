// What the page knows of each door. Snapshots say only which are shut. Events tell which broke and
// from which side each was opened, and a lock is found by trying the door or by asking for a path.
import type { BlockerInfo, Event } from "@enfilade/proto";

import { ORIGIN, inFrameOf } from "../math";
import type { Session } from "./session";

export type DoorState = "open" | "shut" | "locked" | "broken";

export interface Door {
  readonly info: BlockerInfo;
  /** Its place among the level's blockers. */
  readonly index: number;
  state: DoorState;
  /** 1 if it swings along its facing, and -1 if against. It goes away from whoever opens it. */
  swing: number;
}

export class Doors {
  all: readonly Door[] = [];

  private recorded: readonly Event[] = [];

  constructor(private readonly session: Session) {
    session.levelLoaded.on(({ level }) => {
      this.all = level.message.blockers.flatMap((info, index): Door[] =>
        info.door ? [{ info, index, state: "shut", swing: 1 }] : [],
      );
      this.follow();
    });
    session.opened.on(() => (this.recorded = []));
    session.restarted.on(() => this.all.forEach((door) => (door.state = "shut")));
    session.frameArrived.on(() => this.follow());
    session.happened.on((event) => this.hear(event));
  }

  /** A recording's marks tell of the doors that broke before the tick that it jumps to. */
  recall(marks: readonly Event[]): void {
    this.recorded = marks.filter(({ kind }) => kind.case === "doorChanged");
    this.follow();
  }

  /** It says nothing of a door that has opened meanwhile. */
  noteLock(door: Door, locked: boolean): void {
    if (isShut(door)) door.state = locked ? "locked" : "shut";
  }

  private follow(): void {
    const snapshot = this.session.timeline.latest?.snapshot;
    if (!snapshot || this.all.length === 0) return;
    const standing = new Set(snapshot.standingBlockers);
    const broken = new Map<string, boolean>();
    for (const { kind, tick } of this.recorded) {
      if (tick > snapshot.tick) break;
      if (kind.case === "doorChanged") broken.set(kind.value.door, kind.value.broken);
    }
    for (const door of this.all) {
      const stands = standing.has(door.index);
      if (stands !== isShut(door)) door.state = stands ? "shut" : "open";
      if (!stands && broken.get(door.info.name)) door.state = "broken";
    }
  }

  private hear({ actor, kind }: Event): void {
    if (kind.case !== "doorChanged" || !kind.value.open) return;
    const door = this.all.find(({ info }) => info.name === kind.value.door);
    if (!door) return;
    if (kind.value.broken) door.state = "broken";
    const opener = this.session.timeline.latest?.rows.find(({ name }) => name === actor);
    const { at = ORIGIN, facing } = door.info;
    if (opener) door.swing = inFrameOf(at, facing, opener).z > 0 ? -1 : 1;
  }
}

export function isShut({ state }: Door): boolean {
  return state === "shut" || state === "locked";
}
