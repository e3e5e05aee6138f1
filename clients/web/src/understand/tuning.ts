// The settings that this page has given each match. They last a round, so it says when they lapse.
import type { Session } from "../match/session";
import { Remembered } from "../remembered";
import { button } from "../ui/controls";
import { element, section, setText } from "../ui/dom";
import type { Toast } from "../ui/toast";

export interface Settings {
  readonly matchId: string;
  /** Where the match stood when it was given the last of them. */
  readonly round: number;
  readonly tick: number;
  /** Each KEY=VALUE. */
  readonly sets: readonly string[];
  readonly lapsed?: boolean;
}

/** A map is merged over what was there, so it takes the place of no other setting. */
function replaces(later: string, earlier: string): boolean {
  const keyOf = (setting: string) => setting.split("=")[0]?.trim();
  return later === earlier || (!later.includes("{") && keyOf(later) === keyOf(earlier));
}

export class Tuning {
  readonly element: HTMLElement;

  private readonly all = new Remembered<readonly Settings[]>("enfilade-settings");
  private readonly standing = element("p", "hint");
  private readonly list = element("ul", "settings");
  private readonly again: HTMLElement;

  constructor(
    private readonly session: Session,
    private readonly toast: Toast,
    apply: (sets: readonly string[]) => void,
  ) {
    this.again = button("Apply again", () => apply(this.present()?.sets ?? []));
    this.element = section("Your settings", this.standing, this.list, this.again);
    this.element.className = "director";
    // Only the first frame of a round or a stream can show that they have lapsed.
    let isFirst = true;
    session.restarted.on(() => (isFirst = true));
    session.frameArrived.on(({ snapshot }) => {
      if (isFirst) this.checkAt(snapshot.round, snapshot.tick);
      isFirst = false;
    });
    this.show();
  }

  add(added: Settings): void {
    const old = this.of(added.matchId);
    const inForce = old && !old.lapsed ? old.sets : [];
    const kept = inForce.filter((earlier) => !added.sets.some((later) => replaces(later, earlier)));
    this.keep({ ...added, sets: [...kept, ...added.sets] });
  }

  private of(id: string | undefined): Settings | undefined {
    return this.all.value?.find(({ matchId }) => matchId === id);
  }

  private present(): Settings | undefined {
    return this.of(this.session.info?.id);
  }

  /** An earlier tick of the same round means that the server has been started again. */
  private checkAt(round: number, tick: number): void {
    const settings = this.present();
    if (settings && !settings.lapsed && (round !== settings.round || tick < settings.tick)) {
      this.keep({ ...settings, lapsed: true });
      this.toast.warn("Your settings ended with their round. Understand can apply them again.");
    }
    this.show();
  }

  private keep(settings: Settings): void {
    const others = this.all.value?.filter(({ matchId }) => matchId !== settings.matchId) ?? [];
    this.all.value = [...others, settings];
    this.show();
  }

  private show(): void {
    const { sets = [], lapsed = false } = this.present() ?? {};
    this.element.hidden = sets.length === 0;
    this.again.hidden = !lapsed;
    this.list.classList.toggle("lapsed", lapsed);
    setText(this.standing, lapsed ? "They ended with their round." : "In force for this round.");
    this.list.replaceChildren(...sets.map((setting) => element("li", "", setting)));
  }
}
