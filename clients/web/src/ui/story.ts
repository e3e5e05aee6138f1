// What the script has to say: captions, subtitles, and its errors.
import type { Event } from "@enfilade/proto";

import type { Session } from "../match/session";
import { access } from "../net/access";
import { colored, element } from "./dom";

const MOST_LINES = 4;
/** The caption of this name is shown small. */
const HINT_CAPTION = "hint";
const NOTE_SECONDS = 6;
const ERROR_SECONDS = 15;

interface Line {
  readonly element: HTMLElement;
  readonly lastTick: number;
}

export class Story {
  private readonly captions = element("div", "captions");
  private readonly subtitles = element("div", "subtitles");
  private shownCaptions = "";
  private lines: Line[] = [];

  readonly element = element("div", "story", this.captions, this.subtitles);

  constructor(private readonly session: Session) {
    session.restarted.on(() => this.showLines([]));
    session.happened.on((event) => this.hear(event));
  }

  update(): void {
    const snapshot = this.session.timeline.latest?.snapshot;
    // At the end the goals are stale, and the banner gives the outcome.
    const captions = snapshot && !snapshot.ended ? snapshot.captions : [];
    const lines = captions.map(({ name, text }) => ({ text, isHint: name === HINT_CAPTION }));
    const awaited = snapshot?.playersAwaited ?? 0;
    const how = !this.session.seat && access.role === "director" ? ": press Play" : "";
    if (awaited > 0)
      lines.push({ text: `Waiting for ${awaited} more to join${how}`, isHint: false });
    if (JSON.stringify(lines) !== this.shownCaptions) {
      this.shownCaptions = JSON.stringify(lines);
      this.captions.replaceChildren(
        ...lines.map(({ text, isHint }) =>
          element("p", `caption panel${isHint ? " hint" : ""}`, text),
        ),
      );
    }
    const current = this.lines.filter(({ lastTick }) => lastTick >= (snapshot?.tick ?? 0));
    if (current.length < this.lines.length) this.showLines(current);
  }

  private hear({ kind, actor, tick }: Event): void {
    if (kind.case === "said") {
      const speaker = colored(element("b", "", actor), this.session.colorOf(actor));
      this.add(
        element("p", "panel", speaker, ` ${kind.value.text}`),
        tick,
        kind.value.duration + 1,
      );
    } else if (kind.case === "scriptError") {
      this.add(element("p", "panel problem", kind.value.message), tick, ERROR_SECONDS);
    } else if (kind.case === "emitted" && kind.value.name === "print") {
      const text = kind.value.data?.text;
      if (typeof text === "string") this.add(element("p", "panel hint", text), tick, NOTE_SECONDS);
    }
  }

  private add(line: HTMLElement, tick: number, seconds: number): void {
    const others = this.lines.filter(({ element }) => element.textContent !== line.textContent);
    const lastTick = tick + seconds * (this.session.info?.tickRate ?? 0);
    this.showLines([...others, { element: line, lastTick }].slice(-MOST_LINES));
  }

  private showLines(lines: Line[]): void {
    this.lines = lines;
    this.subtitles.replaceChildren(...lines.map((line) => line.element));
  }
}
