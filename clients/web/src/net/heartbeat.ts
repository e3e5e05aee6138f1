// Tells a server that has frozen from a match that is paused. Neither sends frames, but only one answers.
import { access } from "./access";

const QUIET_MILLISECONDS = 1500;
const ANSWER_MILLISECONDS = 3000;
const POLL_MILLISECONDS = 500;

export class Heartbeat {
  private heardAt = performance.now();
  private askedAt: number | undefined;

  /** It asks only while `isWanted`. */
  constructor(isWanted: () => boolean) {
    setInterval(() => {
      const isQuiet = performance.now() - this.heardAt > QUIET_MILLISECONDS;
      if (isQuiet && this.askedAt === undefined && isWanted()) void this.ask();
    }, POLL_MILLISECONDS);
  }

  get isUnanswered(): boolean {
    const since = Math.max(this.askedAt ?? Infinity, this.heardAt);
    return performance.now() - since > ANSWER_MILLISECONDS;
  }

  hear(): void {
    this.heardAt = performance.now();
  }

  private async ask(): Promise<void> {
    this.askedAt = performance.now();
    // If the server has gone, the stream will say so.
    await access.ask().catch(() => undefined);
    this.askedAt = undefined;
    this.hear();
  }
}
