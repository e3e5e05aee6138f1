// Buttons, switches and meters.
import { clamp } from "../math";
import { element } from "./dom";

export function button(text: string, onClick: () => void, className = ""): HTMLButtonElement {
  const made = element("button", className, text);
  made.type = "button";
  made.addEventListener("click", onClick);
  // A click leaves the focus where it was, as in a field that is half filled in.
  made.addEventListener("mousedown", (event) => event.preventDefault());
  return made;
}

export function checkbox(
  text: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
  color = "",
): HTMLLabelElement {
  const box = Object.assign(element("input"), { type: "checkbox", checked });
  box.style.accentColor = color;
  box.addEventListener("change", () => onChange(box.checked));
  return element("label", "checkbox", box, text);
}

/** A row of buttons, of which one is on. */
export class Choice<Value extends string> {
  readonly element = element("div", "choice");

  private readonly buttons = new Map<string, HTMLButtonElement>();

  constructor(titles: Record<Value, string>, onChoose: (value: Value) => void) {
    for (const [value, title] of Object.entries<string>(titles)) {
      const made = button(title, () => onChoose(value as Value));
      this.buttons.set(value, this.element.appendChild(made));
    }
  }

  /** Hides the rest. */
  offer(values: readonly string[]): void {
    for (const [value, made] of this.buttons) made.hidden = !values.includes(value);
  }

  show(chosen: Value): void {
    for (const [value, made] of this.buttons) made.ariaPressed = String(value === chosen);
  }
}

export function meter(share: number, color = ""): HTMLElement {
  const made = element("span", "meter");
  made.style.color = color;
  setMeter(made, share);
  return made;
}

export function setMeter(target: HTMLElement, share: number): void {
  target.style.setProperty("--share", clamp(share, 0, 1).toFixed(3));
}
