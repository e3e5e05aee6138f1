// Lays the page out, switches between the modes, and draws each frame.
import { Doors } from "./match/doors";
import { Session } from "./match/session";
import { access, type Role } from "./net/access";
import { Play } from "./play/play";
import { PLAYER_KEYS } from "./play/player_controls";
import { REQUEST_KEYS } from "./play/requests";
import { Review } from "./review/review";
import { Banner } from "./ui/banner";
import { Choice } from "./ui/controls";
import { element } from "./ui/dom";
import { EventFeed } from "./ui/event_feed";
import { FactionTable } from "./ui/faction_table";
import { Keyboard } from "./ui/keyboard";
import { Legend, type LegendEntry } from "./ui/legend";
import { MatchBar } from "./ui/match_bar";
import { Notices } from "./ui/notices";
import { Scoreboard } from "./ui/scoreboard";
import { reloadWhenAccessChanges, signIn } from "./ui/sign_in";
import { Story } from "./ui/story";
import { Toast } from "./ui/toast";
import { Transport } from "./ui/transport";
import { Understand } from "./understand/understand";
import { WorldView } from "./view/world_view";
import { DIRECTOR_KEYS, SPECTATOR_KEYS, Spectator } from "./watch/spectator";

const MODES = { watch: "Watch", understand: "Understand", play: "Play" };
type Mode = keyof typeof MODES;
const MODES_OF_ROLES: Record<Role, Mode[]> = {
  none: [],
  player: ["play"],
  spectator: ["watch", "understand"],
  director: ["watch", "understand", "play"],
};

export class App {
  readonly session = new Session();
  readonly doors = new Doors(this.session);
  readonly world = new WorldView(this.session, this.doors);

  private readonly keyboard = new Keyboard();
  private readonly toast = new Toast();
  readonly spectator = new Spectator(this.session, this.world, this.doors, this.keyboard);
  private readonly understand = new Understand(
    this.session,
    this.world,
    this.spectator,
    this.toast,
  );
  private readonly play = new Play(this.session, this.world, this.doors, this.keyboard);
  private readonly modes = new Choice(MODES, (mode) => this.setMode(mode));
  private readonly factionTable = new FactionTable(this.session);
  private readonly matchBar = new MatchBar(this.session);
  private readonly notices = new Notices(this.session);
  private readonly scoreboard = new Scoreboard(this.session, this.keyboard);
  private readonly eventFeed = new EventFeed(this.session);
  private readonly banner = new Banner(this.session);
  private readonly story = new Story(this.session);
  private readonly transport = new Transport(this.session);
  private readonly review = new Review(this.session);
  private readonly legend = new Legend();
  private mode: Mode = "watch";
  private lastFrameAt = performance.now();

  constructor(private readonly root: HTMLElement) {
    this.layOut();
    this.spectator.soldierClicked.on(() => {
      if (this.mode === "watch") this.setMode("understand");
    });
    this.review.opened.on((isReplay) => root.classList.toggle("replay", isReplay));
    this.review.roundShown.on(({ marks }) => this.doors.recall(marks));
    this.transport.polled.on((match) => this.understand.director.tuning.follow(match));
    this.play.requests.asked.on((words) => {
      this.story.callOut(this.session.viewpoint?.name ?? "", words);
    });
    this.play.requests.refused.on((reason) => this.notices.show({ text: reason, isGood: false }));
    this.review.visited.on((name) => {
      this.spectator.visit(name);
      this.setMode("understand");
    });
    this.keyboard.pressed.on((code) => {
      if (this.mode === "play") return;
      if (code === "Space") this.transport.togglePause();
      if (code === "Period") this.transport.step();
    });
    reloadWhenAccessChanges(this.session);
    this.setMode("watch");
    void signIn(root).then((role) => this.begin(role));
    requestAnimationFrame(() => this.drawFrame());
  }

  private begin(role: Role): void {
    this.root.dataset.role = role;
    this.modes.offer(MODES_OF_ROLES[role]);
    const matchId = new URLSearchParams(location.search).get("match") ?? "";
    const seat = role === "spectator" ? undefined : this.session.formerSeat(matchId);
    if (role === "player" || seat) this.setMode("play");
    this.session.connect(matchId, seat);
  }

  private layOut(): void {
    const { world, understand, matchBar, story, notices } = this;
    const brand = element("span", "brand", "Enfilade");
    const panels = [this.factionTable.element, this.spectator.element, understand.element];
    this.root.append(
      world.stage.canvas,
      world.labels.element,
      world.waypoints.element,
      this.play.element,
      element("nav", "top-bar", brand, this.modes.element, this.transport.element),
      element("aside", "side panel", ...panels),
      element("div", "right", this.eventFeed.element, understand.inspector.element),
      element("div", "headlines", matchBar.element, story.captions.element, notices.element),
      story.speech,
      this.scoreboard.element,
      this.legend.element,
      this.review.element,
      this.toast.element,
      this.banner.element,
    );
    // The legend wraps in a narrow window, and a timeline may take its place. The rest keeps above.
    const feet = [this.legend.element, this.review.element];
    const observer = new ResizeObserver(() => {
      const pixels = Math.max(...feet.map(({ offsetHeight }) => offsetHeight));
      this.root.style.setProperty("--foot-height", `${pixels}px`);
    });
    for (const foot of feet) observer.observe(foot);
  }

  private setMode(mode: Mode): void {
    this.mode = mode;
    this.root.dataset.mode = mode;
    this.modes.show(mode);
    this.understand.setActive(mode === "understand");
    this.play.setActive(mode === "play");
  }

  private keys(): LegendEntry[] {
    const { timeline, hasCommanders } = this.session;
    const board: LegendEntry[] = timeline.latest?.snapshot.mode ? [["Tab", "scoreboard"]] : [];
    if (this.mode === "play")
      return [...PLAYER_KEYS, ...board, ...(hasCommanders ? REQUEST_KEYS : [])];
    return [...(access.role === "director" ? DIRECTOR_KEYS : SPECTATOR_KEYS), ...board];
  }

  private drawFrame(): void {
    requestAnimationFrame(() => this.drawFrame());
    const now = performance.now();
    const seconds = (now - this.lastFrameAt) / 1000;
    this.lastFrameAt = now;

    const { timeline, level } = this.session;
    timeline.advance(seconds);
    const { factionTable, matchBar, scoreboard, eventFeed, banner, story } = this;
    for (const panel of [factionTable, matchBar, scoreboard, eventFeed, banner, story])
      panel.update();
    this.transport.update();
    this.review.update();
    const connection = this.session.isFrozen ? "lost" : this.session.status.state;
    if (this.root.dataset.connection !== connection) this.root.dataset.connection = connection;
    if (!level) return;

    const soldiers = timeline.soldiers();
    const firstPerson = this.mode === "play" ? this.play.update(seconds, soldiers) : undefined;
    this.spectator.setActive(!firstPerson);
    this.world.setFirstPerson(firstPerson !== undefined);
    this.legend.show(this.keys());
    const picture = firstPerson ?? this.spectator.update(seconds, soldiers);
    this.world.draw(this.mode === "understand" ? this.understand.update(picture) : picture);
  }
}
