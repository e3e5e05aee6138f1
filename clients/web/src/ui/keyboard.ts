// Which keys are down, by their place on the keyboard. Typing into a field does not count.
import { Signal } from "../signal";

const SWITCHES = "button, summary, input[type=checkbox], input[type=range]";

export class Keyboard {
  /** Gives KeyboardEvent.code. */
  readonly pressed = new Signal<string>();

  private readonly down = new Set<string>();

  constructor() {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("blur", () => this.down.clear());
    // A switch that was clicked gives the focus up, or Space would press it again and not pause.
    addEventListener("pointerup", () => {
      setTimeout(() => {
        const focused = document.activeElement;
        if (focused instanceof HTMLElement && focused.matches(SWITCHES)) focused.blur();
      });
    });
  }

  isDown(code: string): boolean {
    return this.down.has(code);
  }

  /** -1, 0 or 1. */
  axis(negative: string, positive: string): number {
    return Number(this.isDown(positive)) - Number(this.isDown(negative));
  }

  private press(event: KeyboardEvent): void {
    const { target, code } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof Element) {
      if (target.matches("input[type=text], input[type=password]")) return;
      if (code === "Space" && target.matches("button, input, select, summary")) return;
    }
    this.down.add(code);
    if (!event.repeat) this.pressed.emit(code);
  }
}
