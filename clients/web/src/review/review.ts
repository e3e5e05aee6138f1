// The timeline of a recording: scrub it, jump to its events, and branch it.
import { ControlService, type Event, type RecordedRound, type Timeline } from "@enfilade/proto";

import type { Session } from "../match/session";
import { call, messageOf } from "../net/calls";
import { Signal } from "../signal";
import { sentence } from "../ui/banner";
import { button } from "../ui/controls";
import { element, setText } from "../ui/dom";
import type { Settings } from "../understand/tuning";
import { clockText, markButtons } from "./marks";

const { branchMatch, getTimeline, seekMatch, setPace } = ControlService.method;

export class Review {
  /** The character whose event was jumped to. */
  readonly visited = new Signal<string>();
  /** Whether the match is a recording. */
  readonly opened = new Signal<boolean>();
  /** With the setting that the new match was given. */
  readonly branched = new Signal<Settings>();
  readonly roundShown = new Signal<RecordedRound>();

  private readonly rounds = Object.assign(element("select"), { ariaLabel: "Round" });
  private readonly slider = Object.assign(element("input"), { type: "range", ariaLabel: "Tick" });
  private readonly marks = element("div", "marks");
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
    element("div", "track", this.marks, this.slider),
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
    this.slider.addEventListener("pointerup", () => this.slider.blur());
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
    if (!this.seeking) this.slider.value = String(snapshot.tick);
    setText(
      this.clock,
      `${clockText(snapshot.tick, tickRate)} / ${clockText(round.lastTick, tickRate)}`,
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
    const colorOf = (name: string) => this.session.colorOf(name);
    this.marks.replaceChildren(
      ...markButtons(round, tickRate, colorOf, (mark) => void this.visit(mark)),
    );
  }

  private visitDeath(direction: number): void {
    const next = (this.session.timeline.latest?.snapshot.tick ?? 0) + 1;
    const deaths = this.round?.marks.filter(
      ({ kind, tick }) => kind.case === "killed" && (tick - next) * direction > 0,
    );
    const death = deaths?.at(direction > 0 ? 0 : -1);
    if (death) void this.visit(death);
  }

  /** It stops a tick short, where a victim still lives and can say why it is there. */
  private async visit({ tick, actor }: Event): Promise<void> {
    const { round, firstTick } = this.round ?? { round: 0, firstTick: 0 };
    await call(setPace, { matchId: this.session.matchId, paused: true }).catch(() => undefined);
    await this.seek(round, Math.max(tick - 1, firstTick));
    if (actor) this.visited.emit(actor);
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
      if (!summary) return;
      this.branched.emit({ matchId: summary.id, round: summary.round, tick: summary.tick, sets });
      this.session.choose(summary.id);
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
