// Events in plain words, for the feed and for a recording's marks.
import type { DoorChanged, Event, ObjectiveChanged } from "@enfilade/proto";

import { objectiveName, plantIn } from "../match/objectives";
import { capitalized } from "../words";

/** Text, or a character's name, which may be shown in its colour. */
export type Word = string | { readonly name: string };

function doorWords(actor: string, { door, open, broken }: DoorChanged): Word[] {
  const verb = open ? "opened" : "shut";
  if (!actor) return [`The door “${door}” ${broken ? "broke" : verb}`];
  return [{ name: actor }, ` ${broken ? "broke down" : verb} the door “${door}”`];
}

function objectiveWords(actor: string, { objective, owner, change }: ObjectiveChanged): Word[] {
  const name = objectiveName(objective);
  if (change === "set") return [capitalized(`${name} went to ${owner || "nobody"}`)];
  if (actor) return [{ name: actor }, ` ${change === "taken" ? "took" : change} ${name}`];
  const by = change === "captured" || change === "used" ? ` by ${owner}` : "";
  return [capitalized(`${name} was ${change}${by}`)];
}

export function wordsFor(event: Event): Word[] {
  const { actor, kind } = event;
  const plant = plantIn(event);
  if (plant) return [{ name: plant.by }, ` planted the bomb at ${objectiveName(plant.site)}`];
  const who = actor ? { name: actor } : "Someone";
  switch (kind.case) {
    case "killed": {
      const { by, zone } = kind.value;
      const words = by ? [{ name: by }, " killed ", who] : [who, " died"];
      return zone === "head" ? [...words, " · headshot"] : words;
    }
    case "downed":
      return kind.value.by ? [{ name: kind.value.by }, " downed ", who] : [who, " is down"];
    case "revived":
      return kind.value.by ? [{ name: kind.value.by }, " revived ", who] : [who, " got up"];
    case "doorChanged":
      return doorWords(actor, kind.value);
    case "objectiveChanged":
      return objectiveWords(actor, kind.value);
    case "roundBegan":
      return [
        `Round ${kind.value.round} began${kind.value.changedEnds ? ", at changed ends" : ""}`,
      ];
    case "propBroken":
      return [who, ` broke “${kind.value.prop}”`];
    case "playerJoined":
      return [who, " joined"];
    case "playerLeft":
      return [who, " left"];
    case "triggerEntered":
      return [who, ` entered “${kind.value.trigger}”`];
    case "used":
      return [who, ` used “${kind.value.trigger}”`];
    case "said":
      return [who, `: ${kind.value.text}`];
    case "groupWipedOut":
      return [`The last of “${kind.value.group}” died`];
    case "signal":
      return [`The signal “${kind.value.name}”`];
    case "emitted":
      return [`The script's event “${kind.value.name}”`];
    case "scriptError":
      return [`A fault in the script: ${kind.value.message}`];
    case "definitionsChanged":
      return ["Settings changed"];
    case "matchEnded":
      return [kind.value.winner ? `${kind.value.winner} won` : "A draw"];
    default: {
      const spaced = (kind.case ?? "").replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
      return actor ? [who, ` ${spaced}`] : [spaced];
    }
  }
}

export function textFor(event: Event): string {
  return wordsFor(event)
    .map((word) => (typeof word === "string" ? word : word.name))
    .join("");
}
