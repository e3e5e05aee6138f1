// Keeps a stream open: when it drops, the link tries again until the server is back. A player gets
// the same body, even after a reload, if the server still keeps it.
import { MatchService, type MatchInfo } from "@enfilade/proto";

import { Remembered } from "../remembered";
import { access } from "./access";
import { Refusal, call, messageOf } from "./calls";
import type { Frame } from "./snapshot_reader";
import {
  CLOSE_CODES,
  Stream,
  type Ending,
  type PlayMessage,
  type Seat,
  type StreamRequest,
} from "./stream";

export interface LinkListener {
  /** Each time that a stream opens. The server may be a new one, with another level. */
  onMatch(info: MatchInfo): void;
  onFrame(frame: Frame): void;
  /** The link will try again. */
  onLost(reason: string): void;
  /** It will not. */
  onRefused(ending: Ending): void;
}

const RETRY_MILLISECONDS = 1000;

/** Whether asking for the same again would be of no use. */
function isRefusal({ code }: Ending, seat: Seat | undefined): boolean {
  switch (code) {
    case CLOSE_CODES.invalidArgument:
    case CLOSE_CODES.notFound:
    case CLOSE_CODES.alreadyExists:
    case CLOSE_CODES.permissionDenied:
    case CLOSE_CODES.failedPrecondition:
    case CLOSE_CODES.unauthenticated:
      return true;
    // The match is full.
    case CLOSE_CODES.resourceExhausted:
      return seat !== undefined && !seat.resumeToken;
    // The body was removed, or another tab has it and must be left to keep it.
    case CLOSE_CODES.aborted:
      return seat !== undefined;
    default:
      return false;
  }
}

export class Link {
  request: StreamRequest = { matchId: "" };

  private readonly played = new Remembered<StreamRequest>("enfilade-seat");
  private stream: Stream | undefined;
  private retry: number | undefined;
  /** So that an answer which was overtaken by a later request is not believed. */
  private openings = 0;

  constructor(private readonly listener: LinkListener) {}

  /** The seat that this tab had in that match before it was reloaded. */
  formerSeat(matchId: string): Seat | undefined {
    return this.played.value?.matchId === matchId ? this.played.value.seat : undefined;
  }

  open(request: StreamRequest): void {
    // Without this, a player's body waits a while for it to come back.
    this.send({ leave: true });
    this.request = request;
    if (!request.seat) this.played.value = undefined;
    this.dial();
  }

  /** Gives up the stream, and opens another in a moment. */
  reopen(reason: string): void {
    this.stream?.close();
    clearTimeout(this.retry);
    this.retry = setTimeout(() => this.dial(), RETRY_MILLISECONDS);
    this.listener.onLost(reason);
  }

  send(message: PlayMessage): void {
    this.stream?.say(message);
  }

  private dial(): void {
    this.stream?.close();
    clearTimeout(this.retry);
    this.openings++;
    if (!this.request.seat && access.role === "player") {
      void this.describe();
      return;
    }
    this.stream = new Stream(this.request, {
      onMatch: (info) => {
        this.keepToken(info.resumeToken);
        this.listener.onMatch(info);
      },
      onFrame: (frame) => this.listener.onFrame(frame),
      onEnd: (ending) => this.end(ending),
    });
  }

  private keepToken(resumeToken: string): void {
    const { matchId, seat } = this.request;
    if (seat) this.played.value = this.request = { matchId, seat: { ...seat, resumeToken } };
  }

  private end(ending: Ending): void {
    const { seat } = this.request;
    if (ending.code === CLOSE_CODES.notFound && seat?.resumeToken) {
      // The body has gone, so the player joins afresh.
      this.keepToken("");
      this.dial();
    } else if (isRefusal(ending, seat)) {
      this.listener.onRefused(ending);
    } else {
      this.reopen(ending.reason);
    }
  }

  /** A player may not watch, so until it has a seat it learns only the rules. */
  private async describe(): Promise<void> {
    const { openings } = this;
    try {
      const { match } = await call(MatchService.method.getMatch, { matchId: this.request.matchId });
      if (match && openings === this.openings) this.listener.onMatch(match);
    } catch (error) {
      if (openings !== this.openings) return;
      if (error instanceof Refusal) this.listener.onRefused({ reason: error.message });
      else this.reopen(messageOf(error));
    }
  }
}
