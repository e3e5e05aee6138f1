// The latest deaths, falls and doors.
import type { Event } from "@enfilade/proto";

import type { Session } from "../match/session";
import { colored, element } from "./dom";
import { wordsFor } from "./event_words";

const MOST_LINES = 6;
const SHOWN_SECONDS = 10;
const KINDS: readonly Event["kind"]["case"][] = ["killed", "downed", "revived", "doorChanged"];

interface Entry {
  readonly event: Event;
  line?: HTMLElement;
}

export class EventFeed {
  readonly element = element("ol", "event-feed");

  private entries: Entry[] = [];

  constructor(private readonly session: Session) {
    session.restarted.on(() => (this.entries = []));
    session.happened.on((event) => {
      if (!KINDS.includes(event.kind.case)) return;
      this.entries.push({ event });
      if (this.entries.length > MOST_LINES) this.entries.shift();
    });
  }

  update(): void {
    const { info, timeline } = this.session;
    const oldest = timeline.shownTick - SHOWN_SECONDS * (info?.tickRate ?? 0);
    this.entries = this.entries.filter(({ event }) => event.tick > oldest);
    const unchanged = this.entries.length === this.element.children.length;
    if (unchanged && this.entries.every(({ line }) => line)) return;
    this.element.replaceChildren(
      ...this.entries.map((entry) => (entry.line ??= this.line(entry.event))),
    );
  }

  private line(event: Event): HTMLElement {
    const words = wordsFor(event).map((word) =>
      typeof word === "string"
        ? word
        : colored(element("b", "", word.name), this.session.colorOf(word.name)),
    );
    return element("li", "panel", ...words);
  }
}
