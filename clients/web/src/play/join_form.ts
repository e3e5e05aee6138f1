// Asks for a name and a side.
import type { MatchInfo } from "@enfilade/proto";

import { factionColor } from "../match/palette";
import type { Seat } from "../net/stream";
import { button } from "../ui/controls";
import { colored, element, setText } from "../ui/dom";

export class JoinForm {
  private readonly name = Object.assign(element("input"), {
    type: "text",
    maxLength: 64,
    placeholder: "Your name",
    ariaLabel: "Your name",
  });
  private readonly sides = element("div", "row sides");
  private readonly problem = element("p", "problem");

  readonly element = element(
    "form",
    "join panel",
    element("h1", "", "Join the fight"),
    this.name,
    this.sides,
    this.problem,
  );

  constructor(private readonly onJoin: (seat: Seat) => void) {
    // Enter takes whichever side has the fewest players.
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.join("");
    });
  }

  showSides(info: MatchInfo): void {
    const playable = info.factions.filter((faction) => faction.playable);
    const buttons = playable.map(({ name }) =>
      colored(
        button(`Join ${name}`, () => this.join(name)),
        factionColor(info, name),
      ),
    );
    const none = element("p", "hint", "This scenario has no player_spawns, so nobody can join it.");
    this.sides.replaceChildren(...(buttons.length > 0 ? buttons : [none]));
    this.name.hidden = buttons.length === 0;
  }

  showProblem(text: string): void {
    setText(this.problem, text);
  }

  private join(faction: string): void {
    this.showProblem("");
    this.name.blur();
    this.onJoin({ name: this.name.value.trim(), faction });
  }
}
