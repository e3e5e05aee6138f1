// The latest deaths, falls, doors and changes of objectives.
import type { Event } from "@enfilade/proto";

import { plantIn } from "../match/objectives";
import type { Session } from "../match/session";
import { colored, element } from "./dom";
import { wordsFor } from "./event_words";

const MOST_LINES = 6;
const SHOWN_SECONDS = 10;
const KINDS: readonly Event["kind"]["case"][] = ["killed", "downed", "revived", "doorChanged"];

function isNews(event: Event, modeKind: string | undefined): boolean {
  const { kind } = event;
  if (kind.case !== "objectiveChanged")
    return KINDS.includes(kind.case) || plantIn(event) !== undefined;
  // A script sets owners as each round begins, and demolition has its own words for a use.
  return kind.value.change !== "set" && modeKind !== "demolition";
}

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
      if (!isNews(event, session.timeline.latest?.snapshot.mode?.kind)) return;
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
    const view = this.session.viewpoint;
    const isOwn = wordsFor(event).some(
      (word) => typeof word !== "string" && view?.isSelf(word.name),
    );
    return element("li", isOwn ? "panel own" : "panel", ...words);
  }
}
