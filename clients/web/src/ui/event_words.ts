// Events in plain words, for the feed and for a recording's marks.
import type { DoorChanged, Event } from "@enfilade/proto";

/** Text, or a character's name, which may be shown in its colour. */
export type Word = string | { readonly name: string };

function doorWords(actor: string, { door, open, broken }: DoorChanged): Word[] {
  const verb = open ? "opened" : "shut";
  if (!actor) return [`The door “${door}” ${broken ? "broke" : verb}`];
  return [{ name: actor }, ` ${broken ? "broke down" : verb} the door “${door}”`];
}

export function wordsFor({ actor, kind }: Event): Word[] {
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
