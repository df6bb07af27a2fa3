// The page: the picture, and the controls that change its address.

import { saveCard, savePicture } from "./sharing";
import { Address } from "./address";
import { startBar, toggleFullScreen } from "./bar";
import { check } from "./check";
import { byId, copy, onClick, say } from "./dom";
import type { Report, Settings } from "./messages";
import { prefersStillness, Snowfall } from "./snowfall";

/** The slider runs evenly through the logarithm of the number of flakes. */
const FEWEST_FLAKES = 500;
const MOST_FLAKES = 60_000;
const LANDSCAPE_KEYS = ["seed", "place", "scene.season"];

const card = byId("card", HTMLMetaElement).content;
const address = new Address();
const [place, light, season] = ["place", "light", "season"].map((id) => byId(id, HTMLSelectElement)) as [
  HTMLSelectElement,
  HTMLSelectElement,
  HTMLSelectElement,
];
const festive = byId("festive", HTMLInputElement);
const amount = byId("amount", HTMLInputElement);
const greeting = byId("greeting", HTMLTextAreaElement);

function showStill(): void {
  document.body.classList.add("still");
  // A card's own picture has its greeting in it.
  const isInPicture = card !== "" && new URLSearchParams(card).get("text") === address.get("text");
  byId("still-greeting", HTMLElement).textContent = isInPicture ? "" : address.get("text");
  byId("still", HTMLImageElement).alt = `A snowy landscape. ${address.get("text") ?? ""}`;
}

function offer(select: HTMLSelectElement, names: string[], chosen: string): void {
  const label = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
  select.replaceChildren(...[...new Set([...names, chosen])].map((name) => new Option(label(name), name)));
  select.value = chosen;
}

function showControls(report: Report): void {
  address.fillIn(report.landmarks);
  offer(place, report.places, address.get("place") ?? "");
  offer(light, report.lights, address.get("preset") ?? "night");
  season.value = address.get("scene.season") === "first-snow" ? "first-snow" : "winter";
  festive.checked = address.get("scene.festive") === "true";
  amount.valueAsNumber =
    Math.log(Math.max(report.flakes, FEWEST_FLAKES) / FEWEST_FLAKES) / Math.log(MOST_FLAKES / FEWEST_FLAKES);
  amount.ariaValueText = `${report.flakes} flakes`;
  greeting.value = address.get("text") ?? "";
  byId("config", HTMLElement).textContent = report.config;
  byId("picture", HTMLCanvasElement).ariaLabel = `Snow falls on the ${place.value}. ${greeting.value}`;
  document.title = greeting.value || "snowhill";
  document.body.classList.remove("settled");
  if (report.faults.length > 0) say(...report.faults);
}

function start(): void {
  const snowfall = new Snowfall(byId("picture", HTMLCanvasElement), {
    onShown: showControls,
    onSettled: () => document.body.classList.add("settled"),
    onFailed: (cause) => {
      console.warn(`snowhill: ${cause}`);
      snowfall.end();
      showStill();
    },
  });
  const show = (movesOn: boolean): void => {
    document.body.classList.remove("settled");
    document.body.classList.toggle("bare", ["false", "no", "off", "0"].includes(address.get("bar") ?? ""));
    snowfall.show(address.forEngine(), movesOn);
  };
  const change = (...changes: Settings): void => {
    address.change(changes);
    show(true);
  };
  const play = (isPlaying: boolean): void => {
    snowfall.play(isPlaying);
    byId("play", HTMLButtonElement).ariaLabel = isPlaying ? "Pause" : "Play";
  };

  let hasChosenPlace = false;
  const [earlier, later]: [Settings[], Settings[]] = [[], []];
  const step = (from: Settings[], to: Settings[], otherwise?: Settings): void => {
    const changes = from.pop() ?? otherwise;
    if (!changes) return;
    to.push(LANDSCAPE_KEYS.map((key) => [key, address.get(key) ?? ""]));
    byId("previous", HTMLButtonElement).ariaDisabled = String(earlier.length === 0);
    change(...changes);
  };
  const next = (): void => step(later, earlier, address.leaving(hasChosenPlace));
  const previous = (): void => step(earlier, later);
  onClick("next", next);
  onClick("previous", previous);
  onClick("play", () => play(!snowfall.isPlaying));
  onClick("copy-link", () => copy(location.href, "The link"));
  onClick("copy-config", () => copy(byId("config", HTMLElement).textContent, "The config"));
  onClick("save-picture", () => savePicture(snowfall));
  onClick("save-card", () => saveCard(snowfall, address.toString()));

  place.onchange = () => {
    hasChosenPlace = true;
    change(["place", place.value], ["scene.place", ""]);
  };
  light.onchange = () => change(["preset", light.value]);
  season.onchange = () => change(["scene.season", season.value], ["scene.snowed", ""]);
  festive.onchange = () => change(["scene.festive", festive.checked ? "true" : ""]);
  amount.onchange = () => {
    const flakes = FEWEST_FLAKES * (MOST_FLAKES / FEWEST_FLAKES) ** amount.valueAsNumber;
    change(["snow.count", String(Number(flakes.toPrecision(2)))]);
  };
  onClick("stand", () => {
    byId("words", HTMLElement).hidePopover();
    change(["text", greeting.value.trim()]);
  });
  addEventListener("keydown", (event) => {
    const isInPanel = event.target instanceof Element && event.target.closest("[popover]") !== null;
    if (isInPanel || event.altKey || event.ctrlKey || event.metaKey) return;
    const keys: Record<string, () => unknown> = { ArrowRight: next, ArrowLeft: previous, f: toggleFullScreen };
    keys[event.key]?.();
  });
  addEventListener("popstate", () => {
    address.read(card);
    if (address.get("check") === null) show(true);
    else location.reload();
  });
  startBar();
  play(!prefersStillness());
  show(true);
}

address.read(card);
const checked = address.get("check");
if (!Snowfall.isPossible()) showStill();
else if (checked !== null) void check(checked);
else start();
