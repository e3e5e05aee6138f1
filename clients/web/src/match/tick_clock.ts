// Turns the jerky arrival of snapshots into a tick to show that moves smoothly.
import type { Snapshot } from "@enfilade/proto";

import { clamp, easeShare, lerp } from "../math";

/** A longer gap between snapshots is a pause, and says nothing of the pace. */
const PAUSE_SECONDS = 0.4;
/** A snapshot that comes this much later than its time was held up on the way. */
const STALL_SECONDS = 0.06;
/** For this long after a stall, silence is taken for another, and not for a pause. */
const WARY_SECONDS = 30;
const LONGEST_COAST_SECONDS = 0.3;
/** Under 1, so that an error in the pace cannot carry the clock away from the snapshots. */
const COASTING_PACE = 0.97;

export class TickClock {
  /** It is fractional. For a player whose snapshots are held up, it may pass the latest. */
  shownTick = 0;
  secondsSinceSnapshot = 0;
  /** At the match's normal speed. */
  tickRate = 30;

  private latest: Snapshot | undefined;
  /** The latest tick, or while it coasts the one that should have come by now. */
  private dueTick = 0;
  private smoothedTick = 0;
  private secondsPerTick = 1 / 30;
  private secondsSinceStall = Infinity;
  /** As `secondsSinceSnapshot`, less the drawing in which it came, which may have been slow. */
  private silentSeconds = 0;

  /** The next snapshot will be shown at once. */
  restart(tickRate: number): void {
    this.tickRate = tickRate;
    this.latest = undefined;
  }

  add(snapshot: Snapshot): void {
    const last = this.latest;
    if (!last) {
      this.shownTick = this.smoothedTick = this.dueTick = snapshot.tick;
    } else {
      // A player's match is live, so the server's clock gives its pace, whatever the network does.
      const gap = snapshot.player
        ? Math.max(snapshot.serverTime - last.serverTime, 0)
        : this.secondsSinceSnapshot;
      if (this.silentSeconds - gap > STALL_SECONDS) this.secondsSinceStall = 0;
      const observed = gap / Math.max(snapshot.tick - last.tick, 1);
      if (gap < PAUSE_SECONDS) this.secondsPerTick = lerp(this.secondsPerTick, observed, 0.1);
    }
    this.secondsSinceSnapshot = this.silentSeconds = 0;
    this.latest = snapshot;
  }

  /**
   * Two low-pass filters in a row turn the staircase of arriving ticks into a steady glide, about
   * three ticks behind. So there is no clock to agree on: pauses, steps and speeds all just work.
   */
  advance(seconds: number): void {
    const latestTick = this.latest?.tick ?? 0;
    if (this.secondsSinceSnapshot > 0) this.silentSeconds += seconds;
    this.secondsSinceSnapshot += seconds;
    this.secondsSinceStall += seconds;
    const lastTick = latestTick + LONGEST_COAST_SECONDS * this.tickRate;
    const coasted = this.dueTick + (COASTING_PACE * seconds) / this.secondsPerTick;
    this.dueTick = this.coasts() ? clamp(coasted, latestTick, lastTick) : latestTick;
    const share = easeShare(seconds, Math.max(1.5 * this.secondsPerTick, 0.03));
    this.smoothedTick = lerp(this.smoothedTick, this.dueTick, share);
    this.shownTick = lerp(this.shownTick, this.smoothedTick, share);
    if (Math.abs(this.dueTick - this.shownTick) < 1e-3) this.shownTick = this.dueTick;
  }

  /** One lost packet holds up all that follow it, for longer than the three ticks in hand. */
  private coasts(): boolean {
    const isPlaying = this.latest?.player !== undefined && !this.latest.ended;
    return isPlaying && this.secondsSinceStall < WARY_SECONDS && this.silentSeconds < PAUSE_SECONDS;
  }
}
