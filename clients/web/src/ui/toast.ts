// One line at the foot of the page, which says what came of an order, whatever the panels show.
import { element, setText } from "./dom";

const NEWS_MILLISECONDS = 6000;
const PROBLEM_MILLISECONDS = 15_000;

export class Toast {
  readonly element = element("p", "toast panel");

  private timer: number | undefined;

  constructor() {
    this.element.role = "alert";
    this.element.hidden = true;
  }

  say(text: string): void {
    this.show(text, false);
  }

  warn(text: string): void {
    this.show(text, true);
  }

  private show(text: string, isProblem: boolean): void {
    setText(this.element, text);
    this.element.classList.toggle("problem", isProblem);
    this.element.hidden = false;
    clearTimeout(this.timer);
    const milliseconds = isProblem ? PROBLEM_MILLISECONDS : NEWS_MILLISECONDS;
    this.timer = setTimeout(() => (this.element.hidden = true), milliseconds);
  }
}
