// Packs the site's solver.js and engine for npm, into web/dist.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { credits, ENGINE_CREDITS } from "./credits.ts";

const FOLDER = ".stage/package";
const manifest = {
  name: "solitaire-solve",
  version: /^VERSION = "(.*)"/m.exec(readFileSync(".stage/solver/solitaire_solver/version.py", "utf8"))?.[1],
  description: "An exact solver for Klondike and Moojub solitaire",
  private: true, // so npm refuses to publish it
  type: "module",
  exports: { ".": "./solver.js", "./package.json": "./package.json" },
  types: "./solver.d.ts",
  engines: { node: ">=20" },
};

for (const folder of [FOLDER, "dist"]) rmSync(folder, { recursive: true, force: true });
cpSync("src/package", FOLDER, { recursive: true });
for (const name of ["solver.js", "engine"]) cpSync(`site/${name}`, `${FOLDER}/${name}`, { recursive: true });
writeFileSync(`${FOLDER}/credits.txt`, credits(ENGINE_CREDITS));
writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
mkdirSync("dist");
const tarball = execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination=dist", `./${FOLDER}`], {
  encoding: "utf8",
});
console.log(`The package is web/dist/${tarball.trim()}.`);
