// The page's address, which always names what is shown.

import type { Settings } from "./messages";

/** Keys that are the page's own, and mean nothing to the engine. */
const OWN_KEYS = ["bar", "check"];

export class Address {
  private settings = new URLSearchParams();
  /** The keys that were filled in to name a landscape that the engine made up. */
  private filledIn = new Set<string>();

  /** `card` stands in for an empty address. */
  read(card: string): void {
    this.settings = new URLSearchParams(location.hash.slice(1) || card);
    this.filledIn = new Set(Array.isArray(history.state) ? (history.state as string[]) : []);
  }

  get(key: string): string | null {
    return this.settings.get(key);
  }

  forEngine(): Settings {
    return [...this.settings].filter(([key]) => !OWN_KEYS.includes(key));
  }

  toString(): string {
    return this.settings.toString();
  }

  /** A step that Back undoes. An empty value removes its key. */
  change(changes: Settings): void {
    for (const [key, value] of changes) {
      if (value) this.settings.set(key, value);
      else this.settings.delete(key);
      this.filledIn.delete(key);
    }
    history.pushState([...this.filledIn], "", `#${this.toString()}`);
  }

  /** The changes that leave the choice of the next landscape to the engine. */
  leaving(keepsPlace: boolean): Settings {
    return [...this.filledIn, "seed", ...(keepsPlace ? [] : ["place", "scene.place"])].map((key) => [key, ""]);
  }

  fillIn(landmarks: Settings): void {
    const isSameLandscape = landmarks.some(([key, value]) => key === "seed" && value === this.get("seed"));
    if (!isSameLandscape) this.filledIn.forEach((key) => this.settings.delete(key));
    for (const [key, value] of landmarks) {
      if (!this.settings.has(key)) this.filledIn.add(key);
      this.settings.set(key, value);
    }
    history.replaceState([...this.filledIn], "", `#${this.toString()}`);
  }
}
