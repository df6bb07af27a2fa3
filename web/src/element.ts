// <snow-hill>, for other people's pages.

import type { Settings } from "./messages";
import { prefersStillness, Snowfall } from "./snowfall";

const SHORT_NAMES = ["seed", "preset", "place", "text", "scenery", "weather"];
const STYLE = `
  :host { display: block; position: relative; aspect-ratio: 16 / 9; background: linear-gradient(#0b1830, #33486a); }
  :host([transparent]) { position: fixed; inset: 0; z-index: 2147483647; aspect-ratio: auto; background: none; }
  :host([transparent]) { pointer-events: none !important; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; width: 100%; height: 100%; object-fit: cover; }`;

class SnowHill extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #changes = new MutationObserver((changes) =>
    this.#follow(changes.map((change) => change.attributeName ?? "")),
  );
  #snowfall?: Snowfall;

  connectedCallback(): void {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    if (!Snowfall.isPossible()) return;
    const canvas = document.createElement("canvas");
    canvas.ariaHidden = "true";
    this.#root.replaceChildren(canvas);
    this.#snowfall = new Snowfall(canvas, {
      isTransparent: this.hasAttribute("transparent"),
      onShown: ({ faults }) => faults.forEach((fault) => console.warn(`snow-hill: ${fault}`)),
      onSettled: () => this.dispatchEvent(new Event("load")),
      onFailed: () => this.dispatchEvent(new Event("error")),
    });
    this.#snowfall.play(!prefersStillness());
    this.#snowfall.show(this.#settings());
    this.#changes.observe(this, { attributes: true });
  }

  disconnectedCallback(): void {
    this.#changes.disconnect();
    this.#snowfall?.end();
    this.#snowfall = undefined;
    this.#root.replaceChildren();
  }

  /** For a visitor who prefers no motion, and has asked for it here. */
  play(): void {
    this.#snowfall?.play(true);
  }

  pause(): void {
    this.#snowfall?.play(false);
  }

  #follow(changed: string[]): void {
    if (changed.includes("transparent")) {
      this.disconnectedCallback();
      this.connectedCallback();
    } else if (changed.some(isSetting)) {
      this.#snowfall?.show(this.#settings());
    }
  }

  #settings(): Settings {
    return [...this.attributes].filter(({ name }) => isSetting(name)).map(({ name, value }) => [name, value]);
  }
}

function isSetting(attribute: string): boolean {
  return SHORT_NAMES.includes(attribute) || attribute.includes(".");
}

if (!customElements.get("snow-hill")) customElements.define("snow-hill", SnowHill);
