// Photographs the viewer in each mode. See docs/viewer.md.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { launchBrowser, openViewer, press, untilDrawn } from "../tests/browser";
import { Server } from "../tests/server";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string" }, seconds: { type: "string" }, select: { type: "string" } },
});
const [input = "demo", ...serveFlags] = positionals;
const folder = values.out ?? "build/screenshots";
mkdirSync(folder, { recursive: true });

const server = await Server.start(input, undefined, serveFlags);
const browser = await launchBrowser();
const { page, errors } = await openViewer(browser, server.url, { width: 1440, height: 810 });

async function shoot(name: string): Promise<void> {
  await page.evaluate(() => viewer.spectator.rig.update(Infinity));
  await untilDrawn(page);
  console.log(name, process.uptime());
  await page.screenshot({ path: join(folder, `${name}.png`) });
}

await shoot("watch");
await press(page, "Understand");
await press(page, "Follow");
await shoot("understand");
await press(page, "Play");
await page
  .getByRole("button", { name: /^Join / })
  .first()
  .click();
await page.locator(".hud").waitFor();
await shoot("play");

await browser.close();
await server.stop();
for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
