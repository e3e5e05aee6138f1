// Asks for a name and a side, unless a ticket gives them.
import type { MatchInfo } from "@enfilade/proto";

import { factionColor } from "../match/palette";
import { access } from "../net/access";
import { CLOSE_CODES, type Ending, type Seat } from "../net/stream";
import { button } from "../ui/controls";
import { colored, element, setText } from "../ui/dom";
import { sentence } from "../words";

const LONGEST_NAME_BYTES = 64;
/** What comes along with a pasted name and cannot be seen. Scripts and emoji need the two joiners. */
const UNSEEN = /(?!\u200c|\u200d)[\p{Cc}\p{Cf}]/gu;

function refusalText({ code, reason }: Ending, { name }: Seat): string {
  switch (code) {
    case CLOSE_CODES.alreadyExists:
      if (access.ticket) return sentence(reason);
      return `The name “${name}” is taken. Pick another.`;
    case CLOSE_CODES.aborted:
      return reason.includes("resumed")
        ? "Your soldier is being played in another tab."
        : "You are no longer in the match.";
    default:
      return sentence(reason);
  }
}

export class JoinForm {
  private readonly name = Object.assign(element("input"), {
    type: "text",
    maxLength: LONGEST_NAME_BYTES,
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
    const { ticket } = access;
    if (ticket) {
      const join = button(`Join ${ticket.faction} as ${ticket.name}`, () => this.join(""));
      this.sides.replaceChildren(colored(join, factionColor(info, ticket.faction)));
      this.name.hidden = true;
      return;
    }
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

  showRefusal(ending: Ending, seat: Seat): void {
    setText(this.problem, refusalText(ending, seat));
  }

  private join(faction: string): void {
    const name = this.name.value.replace(UNSEEN, "").trim();
    const isTooLong = new TextEncoder().encode(name).length > LONGEST_NAME_BYTES;
    setText(this.problem, isTooLong ? "That name is too long. Pick a shorter one." : "");
    if (isTooLong) return;
    this.name.blur();
    this.onJoin({ name, faction });
  }
}
