// Builds elements. Strings always become text, never HTML.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function colored<Made extends HTMLElement>(made: Made, color: string): Made {
  made.style.color = color;
  return made;
}

/** Leaves the page alone when the text is the same, so it can be called every frame. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function section(title: string, ...children: (Node | string)[]): HTMLElement {
  return element("section", "", element("h2", "", title), ...children);
}

/** Shows the element at full strength, and fades it out. */
export function flash(target: HTMLElement, milliseconds: number): void {
  target.animate([{ opacity: 1 }, { opacity: 0 }], { duration: milliseconds, easing: "ease-in" });
}

/** An element whose children are built again only when what they show has changed. */
export class Redrawn {
  private shown = "";

  constructor(readonly element: HTMLElement) {}

  /** `facts` is all that `build` depends on, as plain data. */
  show(facts: unknown, build: () => (Node | string)[]): void {
    const text = JSON.stringify(facts);
    if (text === this.shown) return;
    this.shown = text;
    this.element.replaceChildren(...build());
  }
}
