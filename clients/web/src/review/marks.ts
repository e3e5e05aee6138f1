// The events of a round, as marks along its timeline.
import type { Event, RecordedRound } from "@enfilade/proto";

import { button } from "../ui/controls";
import { element } from "../ui/dom";
import { textFor } from "../ui/event_words";

/** More could not be told apart. */
const PLACES = 250;
/** Deaths at one place share its height. Next death reaches those that are past this many. */
const MOST_STACKED = 12;

export function clockText(tick: number, tickRate: number): string {
  const seconds = Math.floor(tick / tickRate);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function isDeath({ kind }: Event): boolean {
  return kind.case === "killed";
}

/** The event at which a victim stopped thinking: its death, or the fall from which it never got up. */
export function fallBefore(death: Event, marks: readonly Event[]): Event {
  const earlier = marks.slice(0, marks.indexOf(death)).filter(({ actor, kind }) => {
    return actor === death.actor && ["downed", "revived", "killed"].includes(kind.case ?? "");
  });
  const last = earlier.at(-1);
  return last?.kind.case === "downed" ? last : death;
}

export class Marks {
  readonly element = element("div", "marks");

  private deaths: { readonly victim: string; readonly mark: HTMLElement }[] = [];

  constructor(private readonly onClick: (mark: Event) => void) {}

  /** Where events crowd, the deaths are stacked. If there are none, the last stands for the rest. */
  show({ marks, firstTick, lastTick }: RecordedRound, tickRate: number): void {
    const shareOf = ({ tick }: Event) => (tick - firstTick) / Math.max(lastTick - firstTick, 1);
    const byPlace = new Map<number, Event[]>();
    for (const mark of marks) {
      const place = Math.round(shareOf(mark) * PLACES);
      const crowd = byPlace.get(place) ?? [];
      crowd.push(mark);
      byPlace.set(place, crowd);
    }
    this.deaths = [];
    const stacks = [...byPlace].map(([place, crowd]) => {
      const deaths = crowd.filter(isDeath).slice(0, MOST_STACKED);
      const shown = deaths.length > 0 ? deaths : crowd.slice(-1);
      const stack = element("div", "stack", ...shown.map((mark) => this.button(mark, tickRate)));
      stack.style.left = `${(100 * place) / PLACES}%`;
      return stack;
    });
    this.element.replaceChildren(...stacks);
  }

  paint(colorOf: (name: string) => string): void {
    for (const { victim, mark } of this.deaths) mark.style.color = colorOf(victim);
  }

  private button(event: Event, tickRate: number): HTMLElement {
    const mark = button("", () => this.onClick(event), isDeath(event) ? "mark death" : "mark");
    mark.title = mark.ariaLabel = `${clockText(event.tick, tickRate)} ${textFor(event)}`;
    if (isDeath(event)) this.deaths.push({ victim: event.actor, mark });
    return mark;
  }
}
