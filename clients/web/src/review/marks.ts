// The events of a round, as marks along its timeline.
import type { Event, RecordedRound } from "@enfilade/proto";

import { button } from "../ui/controls";
import { textFor } from "../ui/event_words";

/** More could not be told apart. */
const PLACES = 250;

export function clockText(tick: number, tickRate: number): string {
  const seconds = Math.floor(tick / tickRate);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Where events crowd, one stands for the rest: a death, if there is one. */
export function markButtons(
  { marks, firstTick, lastTick }: RecordedRound,
  tickRate: number,
  colorOf: (name: string) => string,
  onClick: (mark: Event) => void,
): HTMLElement[] {
  const shareOf = ({ tick }: Event) => (tick - firstTick) / Math.max(lastTick - firstTick, 1);
  const byPlace = new Map<number, Event>();
  for (const mark of marks) {
    const place = Math.round(shareOf(mark) * PLACES);
    if (byPlace.get(place)?.kind.case !== "killed") byPlace.set(place, mark);
  }
  return [...byPlace.values()].map((mark) => {
    const isDeath = mark.kind.case === "killed";
    const made = button("", () => onClick(mark), isDeath ? "mark death" : "mark");
    made.title = made.ariaLabel = `${clockText(mark.tick, tickRate)} ${textFor(mark)}`;
    made.style.left = `${100 * shareOf(mark)}%`;
    if (isDeath) made.style.color = colorOf(mark.actor);
    return made;
  });
}
