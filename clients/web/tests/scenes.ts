// Sets a match up in the page, and looks at what is drawn.
import type { TestContext } from "node:test";

import type { Browser, Page } from "playwright-core";

import { openViewer, press } from "./browser";
import { Server } from "./server";

export const FACTIONS = "factions: {red: {hostile_to: [blue]}, blue: {}}";

/** Paused at a tick, with the page showing it. */
export async function show(browser: Browser, context: TestContext, input: string, ticks: number) {
  const server = await Server.start(input);
  context.after(() => server.stop());
  await server.rewind();
  await server.call("ControlService/StepMatch", { ticks });
  const { page, errors } = await openViewer(browser, server.url);
  context.after(() => page.close());
  return { server, page, errors };
}

export async function untilShowing(page: Page, tick: number): Promise<void> {
  await page.waitForFunction((wanted) => viewer.session.timeline.shownTick === wanted, tick);
}

/** The middle of each side's pixels on the canvas, and how many there are. */
export function findSides(page: Page) {
  return page.evaluate(() => {
    const { stage } = viewer.world;
    const { width, height } = stage.canvas;
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    stage.render();
    copy.drawImage(stage.canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const find = (strong: number, weak: number) => {
      const xs = [];
      for (let i = 0; i < data.length; i += 4) {
        const vivid = data[i + strong] > 150 && data[i + strong] > 2.2 * data[i + weak];
        if (vivid) xs.push((i / 4) % width);
      }
      return { pixels: xs.length, x: xs.reduce((sum, x) => sum + x, 0) / xs.length };
    };
    return { red: find(0, 2), blue: find(2, 0) };
  });
}

export async function clickOn(page: Page, name: string): Promise<void> {
  const { x, y } = await page.evaluate((wanted) => {
    const row = viewer.session.timeline.latest.rows.find((one) => one.name === wanted);
    return { ...viewer.world.stage.toScreen({ x: row.x, y: row.y + 1, z: row.z }) };
  }, name);
  await page.mouse.click(x, y);
}

/** Resumes the match, and waits for a body on that side. */
export async function join(page: Page, faction: string, name = ""): Promise<void> {
  await press(page, "Resume");
  await press(page, "Play");
  await page.getByLabel("Your name").fill(name);
  await press(page, `Join ${faction}`);
  await page.locator(".hud").waitFor();
}

/** Gives commands to a paused match, and runs the tick that carries them out. */
export async function command(server: Server, ...commands: object[]): Promise<void> {
  await server.call("ControlService/StepMatch", { commands });
}
