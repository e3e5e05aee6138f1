// Runs `enfilade serve` for a test, and calls it as any client of JSON over HTTP would.
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

export const PROGRAM = join(process.env.ENFILADE_BIN ?? "build/release/bin", "enfilade");

export function scenarioFile(yaml: string): string {
  return temporaryFile("scenario.yaml", yaml);
}

/** Writes a file that lasts as long as this process. */
export function temporaryFile(name: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), "enfilade-viewer-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export class Server {
  /** Sent with each call, to a server that has tokens. */
  token = "";

  private constructor(
    private readonly child: ChildProcess,
    /** HOST:PORT. */
    readonly http: string,
  ) {}

  static async start(input: string, http = "127.0.0.1:0", flags: string[] = []): Promise<Server> {
    const common = ["--listen=127.0.0.1:0", `--http=${http}`, "--threads=1", "--json"];
    const verb = input.endsWith(".rec") ? ["replay", "--serve"] : ["serve"];
    const child = spawn(PROGRAM, [...verb, input, ...common, ...flags]);
    process.once("exit", () => child.kill());
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    for await (const line of createInterface({ input: child.stdout })) {
      return new Server(child, JSON.parse(line).http);
    }
    throw new Error(`the server did not start: ${log}`);
  }

  get url(): string {
    return `http://${this.http}/`;
  }

  /** Such as call("MatchService/GetMatch", {}). */
  async call(method: string, request: object = {}) {
    const response = await fetch(`${this.url}enfilade.v1.${method}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(this.token && { Authorization: `Bearer ${this.token}` }),
      },
      body: JSON.stringify(request),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(`${method}: ${reply.code}: ${reply.message}`);
    return reply;
  }

  /** Pauses the match at tick 0 of a round with seed 1. */
  async rewind(): Promise<void> {
    await this.call("ControlService/SetPace", { paused: true });
    await this.call("ControlService/StartRound", { seed: 1 });
  }

  /** Gives the exit code. */
  async stop(): Promise<number | null> {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      this.child.kill("SIGTERM");
      await once(this.child, "exit");
    }
    return this.child.exitCode;
  }
}
