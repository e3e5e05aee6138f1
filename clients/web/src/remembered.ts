/** A value that lasts through reloads, until the tab closes. */
export class Remembered<Value> {
  private held: Value | undefined;

  constructor(private readonly key: string) {
    const text = sessionStorage.getItem(key);
    this.held = text === null ? undefined : (JSON.parse(text) as Value);
  }

  get value(): Value | undefined {
    return this.held;
  }

  set value(value: Value | undefined) {
    this.held = value;
    if (value === undefined) sessionStorage.removeItem(this.key);
    else sessionStorage.setItem(this.key, JSON.stringify(value));
  }
}
