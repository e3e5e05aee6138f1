// The tables of an explanation. To add one, write a function and name it in TABLES.
import type { Explanation, MemberOrder, ScoreTerm } from "@enfilade/proto";

import { jobTitle, squadColor } from "../layers/commander";
import { INK, heatColor } from "../match/palette";
import { distance } from "../math";
import { meter } from "../ui/controls";
import { colored, element } from "../ui/dom";

export interface Table {
  readonly title: string;
  /** What to say when there are no rows. */
  readonly empty: string;
  rows(explanation: Explanation): HTMLElement[];
}

const POSITIONS_LISTED = 2;

export const TABLES: readonly Table[] = [
  { title: "Skills", empty: "It has no skills.", rows: bids },
  { title: "Targets", empty: "It has identified nobody.", rows: targets },
  { title: "Positions", empty: "It is not looking for a place to fight from.", rows: positions },
  { title: "Beliefs", empty: "It knows of nobody.", rows: beliefs },
  { title: "Weapons", empty: "It is unarmed.", rows: weapons },
  { title: "Supplies", empty: "It knows of none that it needs.", rows: supplies },
  { title: "Grenades", empty: "It knows of none, and weighs no throw.", rows: grenades },
  { title: "Vision timers", empty: "No enemy is in view.", rows: timers },
];

export const COMMANDER_TABLES: readonly Table[] = [
  { title: "Jobs", empty: "It has nothing to send anyone to.", rows: jobs },
  { title: "Orders", empty: "Nobody has one.", rows: orders },
];

function entry(
  name: string | Node,
  figure: string | Node,
  chosen: boolean,
  ...notes: (Node | string)[]
): HTMLElement {
  return element(
    "div",
    chosen ? "entry chosen" : "entry",
    element("span", "name", name),
    element("span", "figure number", figure),
    element("div", "notes", ...notes),
  );
}

function termChips(terms: readonly ScoreTerm[]): HTMLElement[] {
  return terms.map(({ name, value }) => {
    const signed = `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`;
    return element("span", "term", `${name} `, element("b", value < 0 ? "loss" : "gain", signed));
  });
}

function bids(explanation: Explanation): HTMLElement[] {
  return explanation.bids.map(({ skill, band, urge, reason }) => {
    const name = element("span", "", skill, element("small", "", band));
    const row = entry(name, meter(urge, INK.accent), skill === explanation.skill, reason);
    row.classList.toggle("silent", urge === 0);
    return row;
  });
}

function targets(explanation: Explanation): HTMLElement[] {
  return explanation.targets.map(({ track, character, score, terms, rejection }) =>
    entry(
      character || `track ${track}`,
      rejection ? "–" : score.toFixed(2),
      track === explanation.target,
      rejection,
      ...termChips(terms),
    ),
  );
}

function positions(explanation: Explanation): HTMLElement[] {
  const all = explanation.positions;
  const least = Math.min(...all.map(({ score }) => score));
  const span = Math.max(...all.map(({ score }) => score)) - least || 1;
  const listed = all.filter(({ chosen }, i) => chosen || i < POSITIONS_LISTED);
  const rows = listed.map(({ position, score, chosen, terms, rejection }) => {
    const dot = colored(element("span", "", "● "), heatColor((score - least) / span));
    const at = [position?.x, position?.y, position?.z].map((value = 0) => value.toFixed(1));
    const name = element("span", "", dot, `[${at.join(", ")}]`);
    const why = rejection ? [element("span", "loss", rejection)] : [];
    return entry(name, score.toFixed(2), chosen, ...why, ...termChips(terms));
  });
  const rest = all.length - listed.length;
  return rest > 0 ? [...rows, element("p", "hint", `and ${rest} more, on the map`)] : rows;
}

function beliefs(explanation: Explanation): HTMLElement[] {
  return explanation.beliefs.map((belief) => {
    const { position, truePosition, track } = belief;
    const error =
      position && truePosition ? `${distance(position, truePosition).toFixed(1)} m` : "";
    const source = belief.source.replace("_", " ");
    const when = belief.visible ? "in sight" : `${source} ${belief.age.toFixed(1)} s ago`;
    return entry(
      belief.character || "nobody",
      error ? `${error} off` : "gone",
      track !== 0 && track === explanation.target,
      `${when}, within ${belief.uncertainty.toFixed(1)} m${track === 0 ? ", not identified" : ""}`,
    );
  });
}

function weapons(explanation: Explanation): HTMLElement[] {
  return explanation.weapons.map(({ weapon, score, held, loaded, reserve, rejection }) =>
    entry(
      weapon,
      score > 0 ? score.toFixed(1) : "–",
      held,
      `${loaded} / ${reserve ?? "∞"} `,
      rejection,
    ),
  );
}

function supplies({ items, skill }: Explanation): HTMLElement[] {
  return items.map(({ item, score, terms, rejection }, i) =>
    entry(item, score.toFixed(0), i === 0 && skill === "resupply", rejection, ...termChips(terms)),
  );
}

function grenades({ grenades: known, arcs }: Explanation): HTMLElement[] {
  const verdicts = arcs.map(({ rejection }) => rejection);
  const throws = [...new Set(verdicts)].map((verdict) => {
    const count = verdicts.filter((other) => other === verdict).length;
    return entry("arcs", String(count), !verdict, verdict || "will do");
  });
  return [...known.map(({ grenade, source }) => entry(grenade, source, false)), ...throws];
}

function timers({ sight }: Explanation): HTMLElement[] {
  return (sight?.timers ?? []).map(({ character, direct, peripheral }) => {
    const meters = ["direct", meter(direct, INK.white), "edge", meter(peripheral, INK.grey)];
    return entry(character, element("span", "row hint", ...meters), false);
  });
}

function jobs({ commander }: Explanation): HTMLElement[] {
  return (commander?.jobs ?? []).map((job) => {
    const { value, reason, soldiers, enemies, chance } = job;
    const against = `against about ${enemies.toFixed(1)}`;
    const odds = `${soldiers} ${against}: ${Math.round(100 * chance)}% to succeed`;
    const sent = element("span", "", soldiers > 0 ? odds : `nobody sent, ${against}`);
    return entry(jobTitle(job), value.toFixed(2), soldiers > 0, reason, sent);
  });
}

/** Members of a squad who have the same job share a row, with the reason of one of them. */
function orders({ commander }: Explanation): HTMLElement[] {
  const groups = new Map<string, [MemberOrder, ...MemberOrder[]]>();
  for (const order of commander?.orders ?? []) {
    const key = [order.squad, jobTitle(order), order.gathering, order.isPlayer].join();
    groups.set(key, [order, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()].map((members) => {
    const [order] = members;
    const dot = colored(element("span", "", "● "), squadColor(order.squad));
    const title = element("span", "", dot, jobTitle(order), order.gathering ? ", gathering" : "");
    const whose = order.isPlayer ? "human" : order.squad > 0 ? `squad ${order.squad}` : "";
    const names = members.map(({ name }) => name).reverse();
    return entry(title, whose, false, element("b", "", names.join(", ")), order.reason);
  });
}
