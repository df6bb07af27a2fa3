// Real Chromium with software WebGPU, and what the tests do with it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const BUILT = new URL("../../target/web/", import.meta.url).href;
export const PAGE = `${BUILT}snowhill.html`;

// The first gives an adapter. Without any one of the others, the device is lost when it draws on a canvas.
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];
const OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND"];
const PATIENCE = 180_000;

const folder = mkdtempSync(join(tmpdir(), "snowhill-web-"));
after(() => rmSync(folder, { recursive: true }));

export function file(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** The page also gets `troubles`: its errors, and its requests for anything but a file of its own. */
export async function open(test, url, { hasWebGpu = true, ...options } = {}) {
  const executablePath = String(execFileSync("sh", ["-c", "command -v chromium"])).trim();
  const browser = await chromium.launch({ executablePath, args: [...OFFLINE, ...(hasWebGpu ? WEBGPU : [])] });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 480, height: 270 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  page.troubles = [];
  page.on("pageerror", (error) => page.troubles.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.troubles.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || page.troubles.push(request.url()));
  await page.goto(url);
  return page;
}

export async function settled(page) {
  await page.waitForSelector("body.settled, body.still", { state: "attached" });
}

export function address(page) {
  return new URLSearchParams(new URL(page.url()).hash.slice(1));
}

/** Waits until the config that the page offers has this text, or with `isThere` false no longer has it. */
export async function configHas(page, text, isThere = true) {
  const has = ([text, isThere]) => document.getElementById("config").textContent.includes(text) === isThere;
  await page.waitForFunction(has, [text, isThere], { polling: 50 });
}

export async function press(page, name) {
  await page.getByRole("button", { name }).first().press("Enter");
}

export async function download(page, button, name) {
  const coming = page.waitForEvent("download");
  await press(page, "Share");
  await press(page, button);
  await (await coming).saveAs(file(name));
  await page.keyboard.press("Escape");
  return file(name);
}

export function render(name, ...settings) {
  execFileSync(process.env.SNOWHILL, ["render", "--size", "480x270", "--out", file(name), ...settings], {
    stdio: "ignore",
  });
  return file(name);
}

/** The share of the pixels that are plainly not the same. */
export function difference(first, second) {
  const marked = [
    "-alpha",
    "off",
    "-compose",
    "difference",
    "-composite",
    "-separate",
    "-evaluate-sequence",
    "max",
    "-threshold",
    "8%",
  ];
  return Number(execFileSync("convert", [first, second, ...marked, "-format", "%[fx:mean]", "info:"]));
}
