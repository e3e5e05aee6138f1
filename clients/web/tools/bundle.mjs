// Bundles the page, or the programs that Node runs: the tests and the screenshot tool.
// Usage: node tools/bundle.mjs page|node FOLDER
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

import { build } from "esbuild";

// Playwright finds its own files at run time, so it stays where it is.
const playwrightInPlace = {
  name: "playwright-in-place",
  setup(bundler) {
    const path = resolve("node_modules/playwright-core/index.mjs");
    bundler.onResolve({ filter: /^playwright-core$/ }, () => ({ path, external: true }));
  },
};

const bundles = {
  page: () => ({
    entryPoints: {
      index: "src/index.html",
      icon: "src/icon.svg",
      viewer: "src/main.ts",
    },
    loader: { ".html": "copy", ".svg": "copy", ".glsl": "text" },
    external: ["/icon.svg"],
    minify: true,
    target: "es2022",
  }),
  node: () => ({
    entryPoints: [
      ...readdirSync("tests")
        .filter((name) => name.endsWith("_test.ts"))
        .map((name) => `tests/${name}`),
      "tools/screenshot.ts",
    ],
    entryNames: "[name]",
    outExtension: { ".js": ".mjs" },
    platform: "node",
    target: "node18",
    plugins: [playwrightInPlace],
  }),
};

const [kind, outdir] = process.argv.slice(2);
await build({ ...bundles[kind](), outdir, bundle: true, format: "esm", logLevel: "warning" });
