// The settings that are in force in the match. They last a round, so it says when they lapse.
import type { MatchSummary } from "@enfilade/proto";

import { button } from "../ui/controls";
import { Redrawn, element, section, setText } from "../ui/dom";
import type { Toast } from "../ui/toast";

export class Tuning {
  readonly element: HTMLElement;

  /** The last that each match was seen to have, each as KEY=VALUE. */
  private readonly known = new Map<string, { sets: readonly string[]; lapsed: boolean }>();
  private readonly standing = element("p", "hint");
  private readonly list = new Redrawn(element("ul", "settings"));
  private readonly again: HTMLElement;
  private listed: readonly string[] = [];

  constructor(
    private readonly toast: Toast,
    apply: (sets: readonly string[]) => void,
  ) {
    this.again = button("Apply again", () => apply(this.listed));
    this.element = section("Settings", this.standing, this.list.element, this.again);
    this.element.className = "director";
    this.element.hidden = true;
  }

  /** Takes each summary of the match that is on the screen. */
  follow({ id, settings }: MatchSummary): void {
    const before = this.known.get(id);
    const lapsed = settings.length === 0;
    const sets = lapsed ? (before?.sets ?? []) : settings;
    if (lapsed && before && !before.lapsed) {
      this.toast.warn("The settings ended with their round. Understand can apply them again.");
    }
    this.known.set(id, { sets, lapsed });

    this.listed = sets;
    this.element.hidden = sets.length === 0;
    this.again.hidden = !lapsed;
    this.list.element.classList.toggle("lapsed", lapsed);
    setText(this.standing, lapsed ? "They ended with their round." : "In force for this round.");
    this.list.show(sets, () => sets.map((setting) => element("li", "", setting)));
  }
}
