import assert from "node:assert/strict";
import { test } from "node:test";
import {
  address,
  BUILT,
  configHas,
  difference,
  download,
  file,
  open,
  PAGE,
  press,
  render,
  settled,
} from "./browser.mjs";

const STILL = { reducedMotion: "reduce" };

test("a seed gives the desktop's picture, which stands still for whoever prefers that", async (t) => {
  const page = await open(
    t,
    `${PAGE}#seed=fjord&place=harbour&preset=twilight&scene.snowed=0.3&scene.festive=true`,
    STILL,
  );
  await settled(page);
  const picture = await download(page, "Save a picture", "page.png");
  const desktop = render("desktop.png", "--config", file("config.toml", await page.textContent("#config")));
  assert.ok(difference(picture, desktop) < 0.01, String(difference(picture, desktop)));
  assert.ok(difference(picture, render("other.png", "--config", file("config.toml"), "--seed", "2")) > 0.2);
  assert.equal(difference(picture, await download(page, "Save a picture", "later.png")), 0);
  await press(page, "Play");
  await page.getByRole("button", { name: "Pause" }).waitFor({ state: "attached" });
  assert.deepEqual(page.troubles, []);
});

test("it snows before the land is there, and the bar can be hidden", async (t) => {
  const page = await open(t, `${PAGE}#seed=1&place=lake&display.fade_in=0&bar=false`);
  await configHas(page, "seed");
  await page.screenshot({ path: file("first.png") });
  do await page.screenshot({ path: file("second.png") });
  while (difference(file("first.png"), file("second.png")) === 0);
  assert.equal(await page.locator("body.settled").count(), 0);
  await settled(page);
  assert.ok((await page.locator("#bar").isHidden()) && (await page.locator("#fallback").isHidden()));
  assert.deepEqual(page.troubles, []);
});

test("the controls change the address, and Back undoes them", async (t) => {
  const page = await open(t, PAGE, STILL);
  const changed = async (key, act) => {
    const before = address(page).get(key);
    await act();
    await page.waitForURL(() => ![before, null].includes(address(page).get(key)), { waitUntil: "commit" });
    await configHas(page, address(page).get(key));
    return address(page).get(key);
  };
  await page.waitForURL(/seed=.*place=/, { waitUntil: "commit" });
  const first = address(page);
  await changed("seed", () => page.keyboard.press("ArrowRight"));
  assert.notEqual(address(page).get("place"), first.get("place"));
  assert.equal(await changed("seed", () => press(page, "Previous landscape")), first.get("seed"));
  assert.equal(address(page).get("place"), first.get("place"));

  await press(page, "Change the scene");
  assert.equal(await changed("preset", () => page.selectOption("#light", "dusk")), "dusk");
  assert.equal(await changed("scene.season", () => page.selectOption("#season", "first-snow")), "first-snow");
  assert.equal(await changed("scene.festive", () => page.getByLabel("Festive lights").press("Space")), "true");
  assert.equal(await changed("snow.count", () => page.getByLabel("Amount of snow").press("Home")), "500");
  await configHas(page, "count = 500");
  await page.goBack();
  await configHas(page, "count = 500", false);
  assert.equal(address(page).get("seed"), first.get("seed"));
  assert.deepEqual(page.troubles, []);
});

test("a bad setting is named, and a greeting stays text in a link and in a card that are opened afresh", async (t) => {
  const greeting = `</script>"<img src=x>\nسلام`;
  const page = await open(t, `${PAGE}#seed=3&place=lake&sky.image=https://example.com/a.png&snow.count=4000000`, STILL);
  await page
    .getByRole("status")
    .filter({ hasText: /sky\.image.*cannot load[^]*snow\.count.*at most/ })
    .waitFor();
  await press(page, "Write a greeting");
  await page.getByLabel("Your greeting").fill(greeting);
  await press(page, "Stand it in the snow");
  await configHas(page, "standing");
  await settled(page);
  const picture = await download(page, "Save a picture", "greeting.png");
  assert.ok(
    difference(picture, render("plain.png", "--config", file("empty.toml", ""), "--seed", "3", "--place", "lake")) >
      0.01,
  );

  const card = `file://${await download(page, "Save a card", "card.html")}`;
  for (const url of [page.url(), card]) {
    const friend = await open(t, url, STILL);
    await settled(friend);
    assert.equal(await friend.inputValue("#greeting"), greeting);
    assert.equal(difference(picture, await download(friend, "Save a picture", "friend.png")), 0);
    assert.deepEqual(friend.troubles, []);
  }
});

test("without WebGPU there is a still with the greeting, and a sentence on browsers", async (t) => {
  const page = await open(t, `${PAGE}#text=%3Cb%3EGod+Jul`, { hasWebGpu: false });
  await page.getByRole("heading", { name: "<b>God Jul" }).waitFor();
  assert.ok(await page.getByText("browsers with WebGPU").isVisible());
  assert.ok(await page.evaluate(() => document.getElementById("still").naturalWidth > 1000));
});

test("two elements share a page, a transparent one takes no clicks, and removing them frees them", async (t) => {
  const html = `<!doctype html><body style="margin:0;background:#000">
    <button style="position:absolute;top:200px" onclick="this.textContent='clicked'">click</button>
    <snow-hill seed="1" preset="classic" style="width:200px"></snow-hill>
    <snow-hill seed="2" snow.count="3000" transparent></snow-hill>
    <script>loads = 0; document.addEventListener("load", (event) => loads += event.target.localName == "snow-hill", true)</script>
    <script src="${BUILT}snowhill.js"></script>`;
  const page = await open(t, `file://${file("host.html", html)}`, STILL);
  await page.waitForFunction("loads >= 2");
  await page.click("button");
  assert.equal(await page.textContent("button"), "clicked");
  const beside = { x: 220, y: 0, width: 260, height: 190 };
  await page.screenshot({ path: file("snowy.png"), clip: beside });

  const closed = page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve)));
  assert.equal(closed.length, 2);
  await page.evaluate(() => document.querySelectorAll("snow-hill").forEach((element) => element.remove()));
  await Promise.all(closed);
  await page.screenshot({ path: file("bare.png"), clip: beside });
  const share = difference(file("snowy.png"), file("bare.png"));
  assert.ok(share > 0.001 && share < 0.3, String(share));
  assert.deepEqual(page.troubles, []);
});

test("a lost device is replaced, and the same landscape comes back", { timeout: 180_000 }, async (t) => {
  const page = await open(t, `${PAGE}#preset=classic&display.fade_in=0&bar=false`);
  await settled(page);
  const before = page.url();
  await page.workers()[0].evaluate(async () => {
    const { createCommandEncoder } = GPUDevice.prototype;
    let [lost, framesSince] = [undefined, 0];
    GPUDevice.prototype.createCommandEncoder = function (...options) {
      lost ??= (this.destroy(), this);
      framesSince += Number(this !== lost);
      return createCommandEncoder.apply(this, options);
    };
    while (framesSince < 30) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  assert.equal(page.url(), before);
  assert.ok(await page.locator("#fallback").isHidden());
});

test("#check compares a reference scene and times the snow", async (t) => {
  const page = await open(t, `${PAGE}#check=lake`);
  await page
    .getByRole("log")
    .filter({ hasText: /done|failed/ })
    .waitFor();
  assert.match(await page.textContent("#report"), /lake: matches[^]*11000 flakes at 640x360: [\d.]+ ms[^]*done/);
});
