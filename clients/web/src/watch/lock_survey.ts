// Finds the locked doors for a spectator. A path leads straight through a shut door unless it is
// locked, so this asks for one across each door in turn. A player has to try the handle.
import { MatchService, PathAnswer_Status } from "@enfilade/proto";

import { isShut, type Door, type Doors } from "../match/doors";
import type { Session } from "../match/session";
import { ORIGIN, ahead } from "../math";
import { Refusal, call } from "../net/calls";

/** Locking causes no event, so doors are asked about again, one in each of these spans. */
const AGAIN_MILLISECONDS = 1000;
/** Beyond the ground that the door shuts. */
const STAND_BACK_METERS = 0.8;
const DETOUR_METERS = 1;

export class LockSurvey {
  private askedAt = new Map<Door, number>();
  private nextAt = 0;
  private asking = false;
  /** A recording finds no paths. */
  private refused = false;

  constructor(
    private readonly session: Session,
    private readonly doors: Doors,
  ) {
    session.opened.on(() => (this.refused = false));
    session.restarted.on(() => (this.askedAt = new Map()));
  }

  update(): void {
    const { status, timeline } = this.session;
    if (this.asking || this.refused || status.state !== "live" || !timeline.latest) return;
    const timeOf = (door: Door) => this.askedAt.get(door) ?? -Infinity;
    const shut = this.doors.all.filter(isShut);
    const [first] = shut;
    if (!first) return;
    const stalest = shut.reduce((best, door) => (timeOf(door) < timeOf(best) ? door : best), first);
    if (!this.askedAt.has(stalest) || performance.now() >= this.nextAt) void this.ask(stalest);
  }

  private async ask(door: Door): Promise<void> {
    const { askedAt } = this;
    const { at = ORIGIN, size = ORIGIN, facing } = door.info;
    const meters = size.z / 2 + STAND_BACK_METERS;
    const ends = { from: ahead(at, facing, -meters), to: ahead(at, facing, meters) };
    askedAt.set(door, performance.now());
    this.asking = true;
    try {
      const request = { matchId: this.session.matchId, ...ends };
      const { path } = await call(MatchService.method.findPath, request);
      // The round may have changed meanwhile.
      if (!path || askedAt !== this.askedAt) return;
      const goesRound = path.length > 2 * meters + DETOUR_METERS;
      this.doors.noteLock(door, path.status === PathAnswer_Status.UNREACHABLE || goesRound);
    } catch (error) {
      // If the server has gone, the stream will say so.
      this.refused = error instanceof Refusal && askedAt === this.askedAt;
    } finally {
      this.asking = false;
      this.nextAt = performance.now() + AGAIN_MILLISECONDS;
    }
  }
}
