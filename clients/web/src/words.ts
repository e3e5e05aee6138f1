// Small helpers for the text on the screen.

/** A scenario's name for something, as words. */
export function spoken(name: string): string {
  return name.replaceAll("_", " ");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string): string {
  return capitalized(text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** Such as "9:05". */
export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
