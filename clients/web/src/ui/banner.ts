// Says why nothing is moving: the connection is not there, or the round is over.
import { factionColor } from "../match/palette";
import type { Session } from "../match/session";
import { access } from "../net/access";
import { sentence } from "../words";
import { element, setText } from "./dom";
import { finalScoreOf, reasonOf, verdictOf } from "./outcome";

interface Notice {
  readonly title: string;
  readonly detail: string;
  readonly color?: string;
}

export class Banner {
  private readonly title = element("strong");
  private readonly detail = element("span");

  readonly element = element("div", "banner panel", this.title, this.detail);

  constructor(private readonly session: Session) {
    this.element.role = "status";
  }

  update(): void {
    const notice = this.notice();
    this.element.hidden = !notice;
    if (!notice) return;
    setText(this.title, notice.title);
    setText(this.detail, notice.detail);
    this.title.style.color = notice.color ?? "";
  }

  private notice(): Notice | undefined {
    const { status, info, timeline } = this.session;
    switch (status.state) {
      case "connecting":
        if (access.role === "none") return undefined;
        return { title: "Connecting…", detail: "" };
      case "loading":
        return { title: "Loading the level…", detail: "" };
      case "lost":
        return { title: "Connection lost", detail: `${sentence(status.reason)} Trying again…` };
      case "refused":
        return { title: "Cannot show this match", detail: sentence(status.reason) };
      case "live":
        break;
    }
    if (this.session.isFrozen) {
      return { title: "The server is not answering", detail: "This is the last that it sent." };
    }
    if (access.role === "player" && !this.session.seat) return undefined;
    const snapshot = timeline.latest?.snapshot;
    if (!snapshot) return { title: "Waiting for the match's next tick…", detail: "" };
    if (!info || !snapshot.ended) return undefined;
    const { winner, round, mode } = snapshot;
    const last = mode ? finalScoreOf(info, snapshot) : `Round ${round} is over`;
    const detail = [reasonOf(snapshot), last].filter(Boolean).map(sentence).join(" ");
    const title = verdictOf(info, snapshot);
    return winner ? { title, detail, color: factionColor(info, winner) } : { title, detail };
  }
}
