// Picks the match, and pauses it, steps it or changes its speed: for everyone who is watching it.
import { ControlService, type MatchSummary } from "@enfilade/proto";

import type { Session } from "../match/session";
import { Refusal, call } from "../net/calls";
import { Signal } from "../signal";
import { button } from "./controls";
import { element, flash, setText } from "./dom";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Others may change the pace, or add matches. */
const POLL_MILLISECONDS = 1000;

const { listMatches, setPace, startRound, stepMatch } = ControlService.method;

export class Transport {
  /** Where the match on the screen stands, about once a second. */
  readonly polled = new Signal<MatchSummary>();

  private readonly picker = Object.assign(element("select"), { ariaLabel: "Match" });
  private readonly speed = Object.assign(element("select"), { ariaLabel: "Speed" });
  private readonly pause = button("Pause", () => this.togglePause(), "pause");
  private readonly stepper = button("Step", () => this.step());
  private readonly restart = button("New round", () => {
    this.direct(call(startRound, { matchId: this.session.matchId }));
  });
  private readonly tick = element("span", "tick hint");
  private readonly problem = element("span", "problem");
  private matches: readonly MatchSummary[] = [];
  /** Lists are numbered as they are asked for, so that one which was overtaken is not believed. */
  private lastAsked = 0;
  private lastShown = 0;
  private unanswered = 0;

  readonly element = element(
    "div",
    "transport row",
    this.problem,
    this.tick,
    this.pause,
    this.stepper,
    this.speed,
    this.restart,
    this.picker,
  );

  constructor(private readonly session: Session) {
    this.picker.addEventListener("change", () => {
      session.choose(this.picker.value);
      this.picker.blur();
    });
    this.speed.addEventListener("change", () => {
      this.direct(call(setPace, { matchId: session.matchId, speed: Number(this.speed.value) }));
      this.speed.blur();
    });
    session.statusChanged.on(() => void this.refresh());
    setInterval(() => {
      if (this.unanswered === 0) void this.refresh();
    }, POLL_MILLISECONDS);
  }

  togglePause(): void {
    const match = this.current();
    if (!match || match.stepped) return;
    this.direct(call(setPace, { matchId: match.id, paused: !match.paused }));
  }

  /** A running match is paused first. */
  step(): void {
    const match = this.current();
    if (!match) return;
    const matchId = match.id;
    const still = match.stepped ? Promise.resolve() : call(setPace, { matchId, paused: true });
    this.direct(still.then(() => call(stepMatch, { matchId })));
  }

  update(): void {
    const tick = this.session.timeline.latest?.snapshot.tick;
    setText(this.tick, tick === undefined ? "" : `tick ${tick}`);
  }

  private current(): MatchSummary | undefined {
    const { status, info } = this.session;
    return status.state === "live" ? this.matches.find(({ id }) => id === info?.id) : undefined;
  }

  private direct(request: Promise<unknown>): void {
    request.then(
      () => this.refresh(),
      (error: unknown) => {
        setText(this.problem, error instanceof Refusal ? error.message : "");
        flash(this.problem, 5000);
      },
    );
  }

  private async refresh(): Promise<void> {
    const { session } = this;
    const listing = ++this.lastAsked;
    this.showPace();
    if (session.status.state !== "live" && session.status.state !== "refused") return;
    this.unanswered++;
    // If the server has gone, the stream will say so.
    const list = await call(listMatches, {}).catch(() => undefined);
    this.unanswered--;
    if (!list || listing < this.lastShown) return;
    this.lastShown = listing;
    const isBack = (matches: readonly MatchSummary[]) =>
      matches.some(({ id, failure }) => id === session.matchId && !failure);
    const hasReturned = isBack(list.matches) && !isBack(this.matches);
    this.matches = list.matches;
    this.showMatches();
    this.showPace();
    const match = this.current();
    if (match) this.polled.emit(match);
    if (hasReturned && session.status.state === "refused") session.connect(session.matchId);
  }

  private showMatches(): void {
    const options = this.matches.map(({ id, input }) => {
      const name = input.split("/").at(-1);
      return new Option(name ? `${id}: ${name}` : id, id);
    });
    const chosen = this.current()?.id ?? "";
    offer(this.picker, chosen ? options : [new Option("Pick a match", ""), ...options], chosen);
  }

  private showPace(): void {
    const match = this.current();
    const speed = match?.speed || 1;
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    const options = speeds.map((value) => new Option(`${value}×`, String(value)));
    offer(this.speed, options, String(speed));
    setText(this.pause, match?.paused ? "Resume" : "Pause");
    setText(this.restart, match?.replay ? "Next round" : "New round");
    this.pause.ariaPressed = String(match?.paused ?? false);
    this.pause.disabled = this.speed.disabled = !match || match.stepped;
    this.stepper.disabled = this.restart.disabled = !match;
  }
}

/** Leaves the list alone if it is the same, since it may be open. */
function offer(select: HTMLSelectElement, options: HTMLOptionElement[], value: string): void {
  const textOf = (list: Iterable<HTMLOptionElement>) => [...list].map(({ text }) => text).join();
  if (textOf(select.options) !== textOf(options)) select.replaceChildren(...options);
  if (select.value !== value) select.value = value;
}
