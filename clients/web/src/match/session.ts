// The match that the page is showing: its rules, its level and its latest frames.
import { MatchService, type Event, type MatchInfo } from "@enfilade/proto";

import { fetchLevel, type Level } from "../level/level";
import { call, messageOf } from "../net/calls";
import { Heartbeat } from "../net/heartbeat";
import { Link } from "../net/link";
import type { Frame } from "../net/snapshot_reader";
import type { Ending, PlayMessage, Seat } from "../net/stream";
import { Signal } from "../signal";
import { INK } from "./palette";
import { Roster } from "./roster";
import { Viewpoint } from "./sides";
import { Timeline } from "./timeline";

export interface Status extends Ending {
  readonly state: "connecting" | "loading" | "live" | "lost" | "refused";
}

export class Session {
  info: MatchInfo | undefined;
  level: Level | undefined;
  status: Status = { state: "connecting", reason: "" };
  readonly timeline = new Timeline();

  readonly statusChanged = new Signal<Status>();
  readonly opened = new Signal<MatchInfo>();
  /** `isNew` is false when the geometry is the same as before. */
  readonly levelLoaded = new Signal<{ info: MatchInfo; level: Level; isNew: boolean }>();
  /** Ticks and ids start again: in a new round, on a new stream, or after a jump. */
  readonly restarted = new Signal();
  /** The numbers in `info` have changed, and its tables have not. */
  readonly retuned = new Signal();
  readonly frameArrived = new Signal<Frame>();
  readonly happened = new Signal<Event>();

  private levelHash = "";
  /** Whether the level that is held came from this match on this server. */
  private levelIsCurrent = false;
  private readonly roster = new Roster();
  private readonly link = new Link({
    onMatch: (info) => void this.open(info),
    onFrame: (frame) => this.receive(frame),
    onLost: (reason) => {
      this.levelIsCurrent = false;
      this.setStatus("lost", { reason });
    },
    onRefused: (ending) => this.setStatus("refused", ending),
  });

  private readonly heartbeat = new Heartbeat(() => this.status.state === "live");

  /** The stream is open, and the server answers nothing. */
  get isFrozen(): boolean {
    return this.status.state === "live" && this.heartbeat.isUnanswered;
  }

  get matchId(): string {
    return this.link.request.matchId;
  }

  get seat(): Seat | undefined {
    return this.link.request.seat;
  }

  /** The latest snapshot, as the player or the spectator stands to it. */
  get viewpoint(): Viewpoint | undefined {
    const snapshot = this.timeline.latest?.snapshot;
    return this.info && snapshot && new Viewpoint(this.info, snapshot);
  }

  /** Factions have them in a mode, or while objectives are in play. */
  get hasCommanders(): boolean {
    const { mode, objectives = [] } = this.timeline.latest?.snapshot ?? {};
    return mode !== undefined || objectives.length > 0;
  }

  /** The seat that this tab had in that match before it was reloaded. */
  formerSeat(matchId: string): Seat | undefined {
    return this.link.formerSeat(matchId);
  }

  /** With a seat it plays, and without one it watches. */
  connect(matchId: string, seat?: Seat): void {
    if (matchId !== this.matchId) this.levelIsCurrent = false;
    this.link.open(seat ? { matchId, seat } : { matchId });
    this.setStatus("connecting");
  }

  /** Watches another match, and puts it in the page's address. */
  choose(matchId: string): void {
    history.replaceState(null, "", `?${new URLSearchParams({ match: matchId })}`);
    this.connect(matchId);
  }

  /** As a player. */
  send(message: PlayMessage): void {
    this.link.send(message);
  }

  /** That of a character's faction. */
  colorOf(name: string): string {
    const { info, level, timeline } = this;
    if (!info || !name) return INK.grey;
    return (
      this.roster.colorOf(name, info, timeline.latest, level?.message.spawns ?? []) ?? INK.grey
    );
  }

  private async open(info: MatchInfo): Promise<void> {
    const isNew = info.levelHash !== this.levelHash;
    this.info = info;
    if (isNew) this.level = undefined;
    this.roster.clear();
    this.restart();
    this.opened.emit(info);
    if (this.levelIsCurrent && this.level) {
      this.setStatus("live");
      return;
    }
    this.setStatus("loading");
    const level = await fetchLevel(info.id).catch((error: unknown) => messageOf(error));
    // Another stream may have opened, or this one ended, in the meantime.
    if (this.info !== info || this.status.state !== "loading") return;
    if (typeof level === "string") {
      this.link.reopen(level);
      return;
    }
    this.level = level;
    this.levelHash = info.levelHash;
    this.levelIsCurrent = true;
    this.levelLoaded.emit({ info, level, isNew });
    this.setStatus("live");
  }

  private async refreshInfo(): Promise<void> {
    const { info, matchId } = this;
    const reply = await call(MatchService.method.getMatch, { matchId }).catch(() => undefined);
    if (!info || this.info !== info || !reply?.match) return;
    Object.assign(info, reply.match);
    this.retuned.emit();
  }

  private restart(): void {
    if (this.info) this.timeline.restart(this.info.tickRate);
    this.restarted.emit();
  }

  private receive(frame: Frame): void {
    this.heartbeat.hear();
    const last = this.timeline.latest?.snapshot;
    if (last && last.round !== frame.snapshot.round) {
      this.roster.clear();
      this.restart();
      void this.refreshInfo();
    } else if (last && last.jumps !== frame.snapshot.jumps) {
      this.restart();
    }
    this.timeline.add(frame);
    this.frameArrived.emit(frame);
    for (const event of frame.snapshot.events) {
      if (event.kind.case === "spawned") this.roster.forget(event.actor);
      if (event.kind.case === "definitionsChanged") void this.refreshInfo();
      this.happened.emit(event);
    }
  }

  private setStatus(state: Status["state"], ending: Ending = { reason: "" }): void {
    this.status = { state, ...ending };
    this.statusChanged.emit(this.status);
  }
}
