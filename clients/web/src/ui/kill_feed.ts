// The latest deaths.
import type { Session } from "../match/session";
import { colored, element } from "./dom";

const MOST_LINES = 6;
const SHOWN_SECONDS = 10;

interface Death {
  readonly tick: number;
  readonly victim: string;
  readonly killer: string;
  readonly zone: string;
  line?: HTMLElement;
}

export class KillFeed {
  readonly element = element("ol", "kill-feed");

  private deaths: Death[] = [];

  constructor(private readonly session: Session) {
    session.restarted.on(() => (this.deaths = []));
    session.happened.on(({ tick, actor, kind }) => {
      if (kind.case !== "killed") return;
      this.deaths.push({ tick, victim: actor, killer: kind.value.by, zone: kind.value.zone });
      if (this.deaths.length > MOST_LINES) this.deaths.shift();
    });
  }

  update(): void {
    const { info, timeline } = this.session;
    const oldest = timeline.shownTick - SHOWN_SECONDS * (info?.tickRate ?? 0);
    this.deaths = this.deaths.filter(({ tick }) => tick > oldest);
    const unchanged = this.deaths.length === this.element.children.length;
    if (unchanged && this.deaths.every(({ line }) => line)) return;
    this.element.replaceChildren(...this.deaths.map((death) => (death.line ??= this.line(death))));
  }

  private line({ killer, victim, zone }: Death): HTMLElement {
    const name = (text: string) => colored(element("b", "", text), this.session.colorOf(text));
    const words = killer ? [name(killer), " killed ", name(victim)] : [name(victim), " died"];
    return element("li", "panel", ...words, zone === "head" ? " · headshot" : "");
  }
}
