// A few lines of text, each of which stays for some seconds of the match, and so through a pause.
import type { Session } from "../match/session";
import { element } from "./dom";

interface Line {
  readonly element: HTMLElement;
  readonly lastTick: number;
}

export class TimedLines {
  readonly element: HTMLElement;

  private lines: Line[] = [];

  constructor(
    private readonly session: Session,
    className: string,
    private readonly most: number,
  ) {
    this.element = element("div", className);
    session.restarted.on(() => this.clear());
    session.frameArrived.on(({ snapshot }) => {
      const current = this.lines.filter(({ lastTick }) => lastTick >= snapshot.tick);
      if (current.length < this.lines.length) this.show(current);
    });
  }

  /** It takes the place of a line with the same text. */
  add(line: HTMLElement, seconds: number): void {
    const { info, timeline } = this.session;
    const others = this.lines.filter(({ element }) => element.textContent !== line.textContent);
    const lastTick = (timeline.latest?.snapshot.tick ?? 0) + seconds * (info?.tickRate ?? 0);
    this.show([...others, { element: line, lastTick }].slice(-this.most));
  }

  clear(): void {
    this.show([]);
  }

  private show(lines: Line[]): void {
    this.lines = lines;
    this.element.replaceChildren(...lines.map((line) => line.element));
  }
}
