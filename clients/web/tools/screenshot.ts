// Photographs the viewer in each mode, at one tick of a battle. See docs/viewer.md.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { launchBrowser, openViewer, press, untilDrawn } from "../tests/browser";
import { Server } from "../tests/server";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: text, tick: text, select: text, camera: text, format: text },
});
const [input = "demo", ...serveFlags] = positionals;
const folder = values.out ?? "build/screenshots";
const tick = Number(values.tick ?? 240);
mkdirSync(folder, { recursive: true });

const server = await Server.start(input, undefined, serveFlags);
const step = (ticks: number) => server.call("ControlService/StepMatch", { ticks });
await server.rewind();
// The page sees the last few ticks go by, so that there are shots in the air.
const LAST_TICKS = 6;
await step(Math.max(tick - LAST_TICKS, 1));
const browser = await launchBrowser();
const { page, errors } = await openViewer(browser, server.url, { width: 1440, height: 810 });
await step(LAST_TICKS);

async function shoot(name: string): Promise<void> {
  await page.evaluate(() => {
    viewer.session.timeline.advance(Infinity);
    viewer.spectator.rig.update(Infinity);
  });
  await untilDrawn(page);
  await page.screenshot({ path: join(folder, `${name}.${values.format ?? "png"}`) });
}

await shoot("watch");

await press(page, "Understand");
await page.evaluate((name) => {
  const { info, timeline } = viewer.session;
  const fighter = timeline.latest.rows.find(({ skill }) => /combat/.test(info.skills[skill]));
  viewer.spectator.selected = name ?? fighter?.name ?? "";
  viewer.spectator.setCamera("follow");
}, values.select);
await page.locator(".inspector .mind").waitFor();
await page.evaluate((camera) => {
  if (!camera) return;
  const [x, y, z, distance, facing, tilt] = camera.split(",").map(Number);
  viewer.spectator.setCamera("orbit");
  Object.assign(viewer.spectator.rig.wanted, { distance, facing, tilt }).target.set(x, y, z);
}, values.camera);
await shoot("understand");

await press(page, "Play");
if ((await page.locator(".join button").count()) > 0) {
  await page.locator(".join button").first().click();
  while (!(await page.locator(".hud").isVisible())) await step(1).then(() => untilDrawn(page));
}
await shoot("play");

await browser.close();
await server.stop();
for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
