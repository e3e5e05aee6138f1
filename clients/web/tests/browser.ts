// Opens the viewer in headless Chromium, which draws in software.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

import { chromium, type Browser, type Page } from "playwright-core";

/** No test waits this long unless it is failing. */
const PATIENCE_MILLISECONDS = 90_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.ENFILADE_CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set ENFILADE_CHROMIUM");
  return found;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Runs in the page. Drawing in software without a rest would take every core from the server. */
function restBetweenFrames(milliseconds: number): void {
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => setTimeout(() => request(draw), milliseconds);
}

export interface Viewer {
  readonly page: Page;
  /** Errors on the console, uncaught exceptions, and requests to any other server. */
  readonly errors: string[];
}

/** Without waiting for it to show a match. */
export async function openPage(
  browser: Browser,
  url: string,
  viewport = { width: 800, height: 400 },
): Promise<Viewer> {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  await page.addInitScript(restBetweenFrames, (viewport.width * viewport.height) / 1500);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).host !== new URL(url).host) errors.push(`fetched ${request.url()}`);
  });
  await page.goto(url);
  return { page, errors };
}

export async function openViewer(...options: Parameters<typeof openPage>): Promise<Viewer> {
  const opened = await openPage(...options);
  await untilLive(opened.page);
  return opened;
}

export async function untilLive(page: Page): Promise<void> {
  await page.waitForFunction(
    () => viewer.session.status.state === "live" && viewer.session.timeline.latest,
  );
  await untilDrawn(page);
}

/** Until a frame has been drawn from start to end. */
export async function untilDrawn(page: Page): Promise<void> {
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}

export async function press(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
}
