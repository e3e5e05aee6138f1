// Bundles the page, or the programs that Node runs: the tests and the tools.
// Usage: node tools/bundle.mjs page|node FOLDER
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

import { build } from "esbuild";

// These load files of their own at run time, so they stay where they are.
const IN_PLACE = { "playwright-core": "index.mjs", ws: "wrapper.mjs" };
const leaveInPlace = {
  name: "leave-in-place",
  setup(bundler) {
    bundler.onResolve({ filter: /^(playwright-core|ws)$/ }, ({ path }) => ({
      path: resolve("node_modules", path, IN_PLACE[path]),
      external: true,
    }));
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
      "tools/lag/lag.ts",
      "tools/screenshot.ts",
    ],
    entryNames: "[name]",
    outExtension: { ".js": ".mjs" },
    platform: "node",
    target: "node18",
    plugins: [leaveInPlace],
  }),
};

const [kind, outdir] = process.argv.slice(2);
await build({ ...bundles[kind](), outdir, bundle: true, format: "esm", logLevel: "warning" });
