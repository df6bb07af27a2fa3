// Puts the program, the scripts and the pictures together into target/web. scripts/web has prepared them there.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const LARGEST_PAGE = 5_000_000;

/** @type {(path: string) => Buffer} */
const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url));
/** @type {(path: string) => string} */
const packed = (path) => gzipSync(read(path), { level: 9 }).toString("base64");
/** @type {(path: string, type: string) => string} */
const dataUrl = (path, type) => `data:${type};base64,${read(path).toString("base64")}`;

/** @type {(entry: string, modules?: Record<string, string>) => Promise<string>} */
async function bundle(entry, modules = {}) {
  /** @type {import("esbuild").Plugin} */
  const assets = {
    name: "assets",
    setup(plugin) {
      plugin.onResolve({ filter: /^snowhill:/ }, ({ path }) => ({ path, namespace: "assets" }));
      plugin.onLoad({ filter: /./, namespace: "assets" }, ({ path }) => ({
        contents: `export default ${modules[path]}`,
      }));
    },
  };
  const entryPoints = [new URL(`src/${entry}`, import.meta.url).pathname].map(decodeURIComponent);
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    plugins: [assets],
  });
  return outputFiles.map(({ text }) => text).join("");
}

const payload = {
  program: packed("target/web/bindings/snowhill_bg.wasm"),
  font: packed("assets/fonts/Vollkorn-Bold.ttf"),
  script: await bundle("worker.ts"),
};
const references = String(read("tests/references/scenes.txt"))
  .trim()
  .split("\n")
  .map((line) => {
    const [name, ...settings] = line.split(" ");
    const picture = read(`target/web/pictures/${name}.webp`).toString("base64");
    return { name, settings: settings.map((setting) => setting.split("=")), picture };
  });
/** @type {(id: string, value: unknown) => string} */
const dataBlock = (id, value) =>
  `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;
/** Megabytes of script would hold up the page's thread while they were compiled. @type {(id: string) => string} */
const fromBlock = (id) => `JSON.parse(document.getElementById("${id}").textContent)`;
const licences =
  `snowhill:\n${String(read("LICENSE-MIT"))}\nIts font, Vollkorn:\n${String(read("assets/fonts/OFL.txt"))}`.replaceAll(
    /-{2,}/g,
    "",
  );

/** @type {Record<string, string>} */
const parts = {
  icon: dataUrl("packaging/snowhill.svg", "image/svg+xml"),
  still: dataUrl("target/web/pictures/still.jpg", "image/jpeg"),
  style: await bundle("page.css"),
  data: dataBlock("payload", payload) + dataBlock("references", references),
  script: await bundle("page.ts", {
    "snowhill:payload": fromBlock("payload"),
    "snowhill:references": fromBlock("references"),
  }),
  licences,
};
const page = String(read("web/src/page.html")).replaceAll(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
if (Buffer.byteLength(page) > LARGEST_PAGE)
  throw new Error(`the page has ${Buffer.byteLength(page)} bytes, and may have ${LARGEST_PAGE}`);
writeFileSync(new URL("../target/web/snowhill.html", import.meta.url), page);
writeFileSync(
  new URL("../target/web/snowhill.js", import.meta.url),
  `/*!\n${licences}*/\n${await bundle("element.ts", { "snowhill:payload": JSON.stringify(payload) })}`,
);
