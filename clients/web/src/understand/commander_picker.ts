// Picks the faction whose commander is explained.
import { factionColor } from "../match/palette";
import type { Session } from "../match/session";
import { Signal } from "../signal";
import { button } from "../ui/controls";
import { Redrawn, colored, element, section } from "../ui/dom";

export class CommanderPicker {
  /** A faction, or "". */
  picked = "";
  readonly clicked = new Signal();

  private readonly buttons = new Redrawn(element("div", "choice"));

  readonly element: HTMLElement;

  constructor(
    private readonly session: Session,
    switches: HTMLElement,
  ) {
    this.element = section("Commander", this.buttons.element, switches);
    this.element.className = "commanders";
  }

  update(): void {
    const { info, timeline, hasCommanders } = this.session;
    const snapshot = timeline.latest?.snapshot;
    if (!info || !snapshot) return;
    const all = snapshot.mode?.sides ?? info.factions.map(({ name }) => name);
    const factions = hasCommanders ? all : [];
    if (!factions.includes(this.picked)) this.picked = "";
    this.element.hidden = factions.length === 0;
    this.buttons.show([factions, this.picked], () =>
      factions.map((faction) => {
        const made = button(faction, () => this.toggle(faction));
        made.ariaPressed = String(faction === this.picked);
        return colored(made, factionColor(info, faction));
      }),
    );
  }

  private toggle(faction: string): void {
    this.picked = faction === this.picked ? "" : faction;
    this.clicked.emit();
  }
}
