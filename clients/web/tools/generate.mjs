// Generates the package @enfilade/proto, inside node_modules, from the .proto files.
// Usage: node tools/generate.mjs [PROTOC]
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import process from "node:process";

const protoc = process.argv[2] ?? "protoc";
const source = "../../proto";
const target = "node_modules/@enfilade/proto";
const protos = readdirSync(`${source}/enfilade/v1`).map((name) => `enfilade/v1/${name}`);

rmSync(target, { recursive: true, force: true });
mkdirSync(target, { recursive: true });
execFileSync(
  protoc,
  [
    `--proto_path=${source}`,
    "--plugin=node_modules/.bin/protoc-gen-es",
    `--es_out=${target}`,
    "--es_opt=target=js+dts,import_extension=js",
    ...protos,
  ],
  { stdio: "inherit" },
);

const index = protos.map((path) => `export * from "./${path.replace(/\.proto$/, "_pb.js")}";\n`);
const manifest = { name: "@enfilade/proto", type: "module", main: "index.js", sideEffects: false };
writeFileSync(`${target}/package.json`, JSON.stringify(manifest));
writeFileSync(`${target}/index.d.ts`, index.join(""));
writeFileSync(`${target}/index.js`, index.join(""));
