// What the script and the soldiers have to say: captions, subtitles, call-outs, and the script's errors.
import type { Event } from "@enfilade/proto";

import type { Session } from "../match/session";
import { access } from "../net/access";
import { colored, element, Redrawn } from "./dom";
import { TimedLines } from "./timed_lines";

const MOST_LINES = 4;
const MOST_CALLS = 3;
/** The caption of this name is shown small. */
const HINT_CAPTION = "hint";
const CALL_SECONDS = 4;
const NOTE_SECONDS = 6;
const ERROR_SECONDS = 15;

export class Story {
  readonly captions = new Redrawn(element("div", "captions"));
  /** The subtitles, over the call-outs. */
  readonly speech: HTMLElement;

  private readonly subtitles: TimedLines;
  private readonly calls: TimedLines;

  constructor(private readonly session: Session) {
    this.subtitles = new TimedLines(session, "subtitles", MOST_LINES);
    this.calls = new TimedLines(session, "call-outs", MOST_CALLS);
    this.speech = element("div", "speech", this.subtitles.element, this.calls.element);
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
    this.captions.show(lines, () =>
      lines.map(({ text, isHint }) => element("p", `caption panel${isHint ? " hint" : ""}`, text)),
    );
    this.calls.element.hidden = snapshot?.ended ?? false;
  }

  /** A soldier's call, or the player's own. */
  callOut(speaker: string, text: string): void {
    this.calls.add(this.spokenLine(speaker, text), CALL_SECONDS);
  }

  private hear({ kind, actor }: Event): void {
    if (kind.case === "said") {
      this.subtitles.add(this.spokenLine(actor, kind.value.text), kind.value.duration + 1);
    } else if (kind.case === "calledOut") {
      this.callOut(actor, kind.value.text);
    } else if (kind.case === "scriptError") {
      this.subtitles.add(element("p", "panel problem", kind.value.message), ERROR_SECONDS);
    } else if (kind.case === "emitted" && kind.value.name === "print") {
      const text = kind.value.data?.text;
      if (typeof text !== "string") return;
      this.subtitles.add(element("p", "panel hint", text), NOTE_SECONDS);
    }
  }

  private spokenLine(speaker: string, text: string): HTMLElement {
    const name = colored(element("b", "", speaker), this.session.colorOf(speaker));
    return element("p", "panel", name, ` ${text}`);
  }
}
