// While a player's inputs are held up, the server repeats the last one in their place, and then
// drops as many to catch up. A prediction that counted both the stand-ins and the late inputs would
// lurch forwards, and then back.

/** Longer than the server takes to catch up. A delay that outlasts this has come to stay. */
const MEMORY_SECONDS = 2;

export class StandIns {
  /** For the latest snapshots: the tick less the last input. Each stand-in adds 1 to it. */
  private lags: number[] = [];

  /** Call it for each snapshot. Gives how many of the pending inputs have been stood in for. */
  count(tick: number, lastInput: number, pending: number, tickRate: number): number {
    if (lastInput === 0) return 0;
    const lag = tick - lastInput;
    // If so few are on their way, it is this page that fell behind, and the rest will never come.
    if (lag - Math.min(...this.lags) > pending) this.lags = [];
    if (this.lags.push(lag) > MEMORY_SECONDS * tickRate) this.lags.shift();
    return lag - Math.min(...this.lags);
  }
}
