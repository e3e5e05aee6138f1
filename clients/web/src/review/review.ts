// The timeline of a recording: scrub it, jump to its events, and branch it.
import { ControlService, type Event, type RecordedRound, type Timeline } from "@enfilade/proto";

import type { Session } from "../match/session";
import { call, messageOf } from "../net/calls";
import { Signal } from "../signal";
import { button } from "../ui/controls";
import { element, setText } from "../ui/dom";
import { clockText, sentence } from "../words";
import { Marks, fallBefore, isDeath } from "./marks";

const { branchMatch, getTimeline, seekMatch, setPace } = ControlService.method;
const PAINT_MILLISECONDS = 1000;

export class Review {
  /** The character whose event was jumped to. */
  readonly visited = new Signal<string>();
  /** Whether the match is a recording. */
  readonly opened = new Signal<boolean>();
  readonly roundShown = new Signal<RecordedRound>();

  private readonly rounds = Object.assign(element("select"), { ariaLabel: "Round" });
  private readonly slider = Object.assign(element("input"), { type: "range", ariaLabel: "Tick" });
  private readonly marks = new Marks((mark) => void this.visit(mark));
  private readonly clock = element("span", "clock");
  private readonly notice = element("p", "hint");
  private readonly setting = Object.assign(element("input"), {
    type: "text",
    placeholder: "KEY=VALUE for the branch",
    ariaLabel: "A setting for the branch",
  });
  private readonly branchButton = element("button", "", "Branch here");
  private readonly brancher = element("form", "row", this.setting, this.branchButton);

  readonly element = element(
    "aside",
    "review panel",
    element("div", "track", this.marks.element, this.slider),
    element(
      "div",
      "row",
      this.clock,
      this.rounds,
      button("Previous death", () => this.visitDeath(-1)),
      button("Next death", () => this.visitDeath(1)),
      this.brancher,
    ),
    this.notice,
  );

  private timeline: Timeline | undefined;
  private round: RecordedRound | undefined;
  /** While one seek is on its way, only the latest of those that follow is kept. */
  private wanted: { round: number; tick: number } | undefined;
  private seeking = false;
  /** The mark that was last jumped to, and the tick at which it is shown. */
  private visiting: { mark: Event; tick: number; arrived: boolean } | undefined;
  private paintedAt = 0;

  constructor(private readonly session: Session) {
    this.element.hidden = true;
    session.opened.on(() => void this.load());
    this.brancher.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.branch();
    });
    this.slider.addEventListener(
      "input",
      () => void this.seek(this.round?.round ?? 0, Number(this.slider.value)),
    );
    this.rounds.addEventListener("change", () => {
      const round = this.timeline?.rounds[this.rounds.selectedIndex];
      if (round) void this.seek(round.round, round.firstTick);
      this.rounds.blur();
    });
  }

  update(): void {
    const snapshot = this.session.timeline.latest?.snapshot;
    const round = snapshot && this.timeline?.rounds[snapshot.round - 1];
    if (!round || !this.timeline) return;
    const { tickRate } = this.timeline;
    if (round !== this.round) this.showRound(round, tickRate);
    if (performance.now() - this.paintedAt > PAINT_MILLISECONDS) this.paintMarks();
    if (this.visiting?.tick === snapshot.tick) this.visiting.arrived = true;
    if (!this.seeking) this.slider.value = String(snapshot.tick);
    setText(
      this.clock,
      `${clockText(snapshot.tick / tickRate)} / ${clockText(round.lastTick / tickRate)}`,
    );
  }

  private async load(): Promise<void> {
    const { info, matchId } = this.session;
    // A live match refuses.
    const reply = await call(getTimeline, { matchId }).catch(() => undefined);
    if (this.session.info !== info) return;
    const timeline = (this.timeline = reply?.timeline);
    this.round = undefined;
    this.element.hidden = !timeline;
    this.branchButton.disabled = false;
    this.opened.emit(timeline !== undefined);
    if (!timeline) return;
    this.rounds.replaceChildren(
      ...timeline.rounds.map(({ round }) => new Option(`Round ${round}`)),
    );
    this.rounds.hidden = timeline.rounds.length < 2;
    this.brancher.hidden = timeline.cannotResimulate !== "";
    this.say([timeline.cannotResimulate, timeline.damage].filter(Boolean).map(sentence).join(" "));
  }

  private showRound(round: RecordedRound, tickRate: number): void {
    this.round = round;
    this.roundShown.emit(round);
    this.rounds.selectedIndex = round.round - 1;
    this.slider.min = String(round.firstTick);
    this.slider.max = String(round.lastTick);
    this.marks.show(round, tickRate);
    this.paintMarks();
  }

  /** The level's spawns, and each character who comes into view, tell of more victims' sides. */
  private paintMarks(): void {
    this.marks.paint((name) => this.session.colorOf(name));
    this.paintedAt = performance.now();
  }

  /** From the death that is being shown, since several may share a tick; or else from the present. */
  private visitDeath(direction: number): void {
    const deaths = this.round?.marks.filter(isDeath) ?? [];
    const now = this.session.timeline.latest?.snapshot.tick ?? 0;
    const { visiting } = this;
    const isThere = visiting && (!visiting.arrived || visiting.tick === now);
    const index = isThere ? deaths.indexOf(visiting.mark) : -1;
    const beyond = deaths.filter(({ tick }) => (direction > 0 ? tick > now : tick <= now));
    const death = index >= 0 ? deaths[index + direction] : beyond.at(direction > 0 ? 0 : -1);
    if (death) void this.visit(death);
  }

  /** It stops a tick short, where a victim still stands and can say why it is there. */
  private async visit(mark: Event): Promise<void> {
    const { round = 0, firstTick = 0, marks = [] } = this.round ?? {};
    const tick = Math.max((isDeath(mark) ? fallBefore(mark, marks) : mark).tick - 1, firstTick);
    const visiting = (this.visiting = { mark, tick, arrived: false });
    await call(setPace, { matchId: this.session.matchId, paused: true }).catch(() => undefined);
    if (this.visiting !== visiting) return;
    await this.seek(round, tick);
    if (mark.actor && this.visiting === visiting) this.visited.emit(mark.actor);
  }

  private async seek(round: number, tick: number): Promise<void> {
    this.wanted = { round, tick };
    if (this.seeking) return;
    this.seeking = true;
    for (let to; to !== this.wanted;) {
      to = this.wanted;
      await call(seekMatch, { matchId: this.session.matchId, to }).catch((error: unknown) =>
        this.say(sentence(messageOf(error))),
      );
    }
    this.seeking = false;
  }

  private async branch(): Promise<void> {
    const sets = [this.setting.value.trim()].filter(Boolean);
    // Until the branch is on the screen, so that a double click makes one.
    this.branchButton.disabled = true;
    this.setting.blur();
    try {
      const { summary } = await call(branchMatch, {
        matchId: this.session.matchId,
        sets,
        paused: true,
      });
      if (summary) this.session.choose(summary.id);
    } catch (error) {
      this.branchButton.disabled = false;
      this.say(sentence(messageOf(error)));
    }
  }

  private say(text: string): void {
    setText(this.notice, text);
    this.notice.hidden = text === "";
  }
}
