// What the page's thread and the workers say to each other.

/** Each a key and its value, as in a link. */
export type Settings = [string, string][];

export interface Report {
  /** The settings that bring back what is shown, beyond those that were given. */
  landmarks: Settings;
  faults: string[];
  /** The config file that gives the same landscape on the desktop. */
  config: string;
  flakes: number;
  places: string[];
  lights: string[];
}

/** The program and its font, gzipped and in base 64, and the worker's own script. */
export interface Payload {
  program: string;
  font: string;
  script: string;
}

export interface Scene {
  settings: Settings;
  /** In the device's pixels. */
  width: number;
  height: number;
  isStill: boolean;
  /** Whether settings with no seed ask for another landscape. */
  movesOn: boolean;
}

export interface Measurement {
  width: number;
  height: number;
  frameMs: number;
}

export type Command =
  | { kind: "open"; canvas: OffscreenCanvas; isTransparent: boolean; payload: Payload }
  | { kind: "show"; scene: Scene; number: number }
  | { kind: "run"; isRunning: boolean }
  | { kind: "photograph"; type: string }
  | { kind: "measure" }
  | { kind: "make land"; program: WebAssembly.Module; font: ArrayBuffer; order: string };

/** `number` is that of the last scene that the worker was given. */
export type News =
  | { kind: "shown"; report: Report; number: number }
  | { kind: "settled"; number: number }
  | { kind: "photograph"; picture: Blob }
  | { kind: "measured"; measurement: Measurement }
  | { kind: "failed"; cause: string };
