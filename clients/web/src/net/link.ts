// Keeps a stream open: when it drops, the link tries again until the server is back.
import { MatchService, type MatchInfo, type PlayerInput } from "@enfilade/proto";

import { access } from "./access";
import { Refusal, call, messageOf } from "./calls";
import type { Frame } from "./snapshot_reader";
import { Stream, type StreamRequest } from "./stream";

export interface LinkListener {
  /** Each time that a stream opens. The server may be a new one, with another level. */
  onMatch(info: MatchInfo): void;
  onFrame(frame: Frame): void;
  /** The link will try again. */
  onLost(reason: string): void;
  /** It will not. */
  onRefused(reason: string): void;
}

const RETRY_MILLISECONDS = 1000;

export class Link {
  private stream: Stream | undefined;
  private retry: number | undefined;
  /** So that an answer which was overtaken by a later request is not believed. */
  private openings = 0;

  constructor(private readonly listener: LinkListener) {}

  open(request: StreamRequest): void {
    this.stream?.close();
    clearTimeout(this.retry);
    this.openings++;
    if (!request.seat && access.role === "player") {
      void this.describe(request);
      return;
    }
    this.stream = new Stream(request, {
      onMatch: (info) => this.listener.onMatch(info),
      onFrame: (frame) => this.listener.onFrame(frame),
      onEnd: (reason, refused) => {
        if (refused) {
          this.listener.onRefused(reason);
        } else {
          this.reopen(request, reason);
        }
      },
    });
  }

  /** Gives up the stream, and opens another in a moment. */
  reopen(request: StreamRequest, reason: string): void {
    this.stream?.close();
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.open(request), RETRY_MILLISECONDS);
    this.listener.onLost(reason);
  }

  /** A player may not watch, so until it has a seat it learns only the rules. */
  private async describe(request: StreamRequest): Promise<void> {
    const { openings } = this;
    try {
      const { match } = await call(MatchService.method.getMatch, { matchId: request.matchId });
      if (match && openings === this.openings) this.listener.onMatch(match);
    } catch (error) {
      if (openings !== this.openings) return;
      if (error instanceof Refusal) this.listener.onRefused(error.message);
      else this.reopen(request, messageOf(error));
    }
  }

  sendSignal(name: string): void {
    this.stream?.sendSignal(name);
  }

  sendInputs(inputs: PlayerInput[]): void {
    this.stream?.sendInputs(inputs);
  }
}
