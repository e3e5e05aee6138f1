// The time since the round began, which leaves out any wait for players that this tab has seen.
import type { Snapshot } from "@enfilade/proto";

import { Remembered } from "../remembered";
import type { Session } from "./session";

interface Start {
  /** Tells this round from those of other matches. */
  readonly round: string;
  readonly tick: number;
}

export class RoundClock {
  private readonly start = new Remembered<Start>("enfilade-round-start");

  constructor(private readonly session: Session) {
    session.frameArrived.on(({ snapshot }) => {
      const started = snapshot.events.find(({ kind }) => kind.case === "start");
      // A player's own stream may open just after the start, when the last of the wait must do.
      const tick = started?.tick ?? (snapshot.playersAwaited > 0 ? snapshot.tick : undefined);
      if (tick !== undefined) this.start.value = { round: this.nameOf(snapshot), tick };
    });
  }

  ticksAt(snapshot: Snapshot): number {
    const start = this.start.value;
    const isKnown = start?.round === this.nameOf(snapshot) && start.tick <= snapshot.tick;
    return snapshot.tick - (isKnown ? start.tick : 0);
  }

  private nameOf({ round, seed }: Snapshot): string {
    const { info } = this.session;
    return [info?.id, info?.levelHash, round, seed].join();
  }
}
