// The kinds of soldier that a mode offers for the player's next life.
import type { Session } from "../match/session";
import { button } from "../ui/controls";
import { Redrawn, element } from "../ui/dom";
import { spoken } from "../words";

const KEY = "K";

export class ArchetypeChoice {
  private readonly buttons = new Redrawn(element("div", "choice"));

  readonly element = element(
    "div",
    "archetypes panel",
    element("p", "hint", element("kbd", "", KEY), "Your next life"),
    this.buttons.element,
  );

  constructor(private readonly session: Session) {}

  update(): void {
    const { offered, chosen } = this.offer();
    this.element.hidden = offered.length === 0;
    this.buttons.show([offered, chosen], () =>
      offered.map((archetype) => {
        const made = button(spoken(archetype), () => this.session.send({ archetype }));
        made.ariaPressed = String(archetype === chosen);
        return made;
      }),
    );
  }

  /** The key picks each in turn. */
  press(code: string): void {
    const { offered, chosen } = this.offer();
    const archetype = offered[(offered.indexOf(chosen) + 1) % offered.length];
    if (code === `Key${KEY}` && archetype) this.session.send({ archetype });
  }

  private offer(): { offered: readonly string[]; chosen: string } {
    const { info, timeline } = this.session;
    const { mode, player } = timeline.latest?.snapshot ?? {};
    const present = info?.archetypes[player?.character?.archetypeIndex ?? -1]?.name ?? "";
    return { offered: mode?.offeredArchetypes ?? [], chosen: player?.nextArchetype || present };
  }
}
