// The events of a round, as marks along its timeline.
import type { Event, RecordedRound } from "@enfilade/proto";

import { button } from "../ui/controls";
import { element } from "../ui/dom";
import { textFor } from "../ui/event_words";
import { clockText } from "../words";

/** More could not be told apart. */
const PLACES = 250;
/** Deaths at one place share its height. Next death reaches those that are past this many. */
const MOST_STACKED = 12;
const MOST_OBJECTIVES_STACKED = 2;

export function isDeath({ kind }: Event): boolean {
  return kind.case === "killed";
}

function isOfObjective({ kind }: Event): boolean {
  return kind.case === "objectiveChanged" && kind.value.change !== "set";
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

  /** Those that take the colour of their actor. */
  private painted: { readonly actor: string; readonly mark: HTMLElement }[] = [];

  constructor(private readonly onClick: (mark: Event) => void) {}

  /** Where events crowd, deaths and objectives are stacked. With neither, the last stands for all. */
  show({ marks, firstTick, lastTick }: RecordedRound, tickRate: number): void {
    const shareOf = ({ tick }: Event) => (tick - firstTick) / Math.max(lastTick - firstTick, 1);
    const byPlace = new Map<number, Event[]>();
    for (const mark of marks) {
      const place = Math.round(shareOf(mark) * PLACES);
      const crowd = byPlace.get(place) ?? [];
      crowd.push(mark);
      byPlace.set(place, crowd);
    }
    this.painted = [];
    const stacks = [...byPlace].map(([place, crowd]) => {
      const deaths = crowd.filter(isDeath).slice(0, MOST_STACKED);
      const chief = [...deaths, ...crowd.filter(isOfObjective).slice(-MOST_OBJECTIVES_STACKED)];
      const shown = chief.length > 0 ? chief : crowd.slice(-1);
      const stack = element("div", "stack", ...shown.map((mark) => this.button(mark, tickRate)));
      stack.style.left = `${(100 * place) / PLACES}%`;
      return stack;
    });
    this.element.replaceChildren(...stacks);
  }

  paint(colorOf: (name: string) => string): void {
    for (const { actor, mark } of this.painted) mark.style.color = colorOf(actor);
  }

  private button(event: Event, tickRate: number): HTMLElement {
    const kind = isDeath(event) ? "death" : isOfObjective(event) ? "objective" : "";
    const mark = button("", () => this.onClick(event), `mark ${kind}`);
    mark.title = mark.ariaLabel = `${clockText(event.tick / tickRate)} ${textFor(event)}`;
    if (kind) this.painted.push({ actor: event.actor, mark });
    return mark;
  }
}
