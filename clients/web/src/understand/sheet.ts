// One explanation as the inspector lays it out: a list of facts, and then tables.
import type { Explanation } from "@enfilade/proto";

import { element } from "../ui/dom";
import type { Table } from "./tables";

export class Sheet {
  readonly element: HTMLElement;

  private readonly summary = element("dl", "summary");
  private readonly tables: readonly { table: Table; body: HTMLElement }[];

  constructor(className: string, tables: readonly Table[]) {
    this.element = element("div", className, this.summary);
    this.tables = tables.map((table) => ({ table, body: element("div") }));
    for (const { table, body } of this.tables) {
      const details = element("details", "", element("summary", "", table.title), body);
      details.open = true;
      this.element.append(details);
    }
  }

  show(facts: Record<string, string>, explanation: Explanation): void {
    this.summary.replaceChildren(
      ...Object.entries(facts).flatMap(([term, fact]) => [
        element("dt", "", term),
        element("dd", "", fact),
      ]),
    );
    for (const { table, body } of this.tables) {
      const rows = table.rows(explanation);
      body.replaceChildren(...(rows.length > 0 ? rows : [element("p", "hint", table.empty)]));
    }
  }
}
