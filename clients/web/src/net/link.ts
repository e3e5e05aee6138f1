// Keeps a stream open: when it drops, the link tries again until the server is back.
import type { MatchInfo, PlayerInput } from "@enfilade/proto";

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

  constructor(private readonly listener: LinkListener) {}

  open(request: StreamRequest): void {
    this.stream?.close();
    clearTimeout(this.retry);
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

  sendSignal(name: string): void {
    this.stream?.sendSignal(name);
  }

  sendInputs(inputs: PlayerInput[]): void {
    this.stream?.sendInputs(inputs);
  }
}
