// Runs the engine, so that nothing slow happens on the page's thread. Another copy of this script makes each land.

import { initSync, make_land, Snow } from "../../target/web/bindings/snowhill";
import type { Command, News, Payload, Report, Scene } from "./messages";

/** The most pixels that are drawn: on a graphics card, and without one. The browser enlarges the rest. */
const MOST_PIXELS = 3840 * 2160;
const MOST_SOFTWARE_PIXELS = 960 * 540;
/** It gives up on a device that fails this often with less than so many milliseconds between. */
const MOST_FAILURES = 3;
const FAILURE_MEMORY = 60_000;
const MEASURED_FRAMES = 30;

interface Parts {
  program: WebAssembly.Module;
  font: ArrayBuffer;
  /** The address of this script. */
  script: string;
  canvas: OffscreenCanvas;
  isTransparent: boolean;
}

function tell(news: News): void {
  postMessage(news);
}

async function unpack(base64: string): Promise<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start(program: WebAssembly.Module, font: ArrayBuffer): Promise<void> {
  initSync({ module: program });
  const face = new FontFace("snowhill", font, { weight: "bold", featureSettings: '"lnum", "tnum"' });
  (self as unknown as { fonts: FontFaceSet }).fonts.add(await face.load());
}

class Player {
  private scene?: Scene;
  private number = 0;
  private isRunning = true;
  private isOpening = false;
  private nextFrame?: number;
  private landmarks = "";
  private wasSettled = false;
  private landMaker?: Worker;
  private failures: number[] = [];

  private constructor(
    private readonly parts: Parts,
    private snow: Snow,
  ) {}

  static async open(canvas: OffscreenCanvas, isTransparent: boolean, payload: Payload): Promise<Player> {
    const [program, font] = [await WebAssembly.compile(await unpack(payload.program)), await unpack(payload.font)];
    await start(program, font);
    const script = URL.createObjectURL(new Blob([payload.script], { type: "text/javascript" }));
    return new Player({ program, font, script, canvas, isTransparent }, await Snow.open(canvas, isTransparent));
  }

  show(scene: Scene, number: number): void {
    [this.scene, this.number, this.landmarks, this.wasSettled] = [scene, number, "", false];
    const most = this.snow.is_software() ? MOST_SOFTWARE_PIXELS : MOST_PIXELS;
    const scale = Math.min(1, Math.sqrt(most / (scene.width * scene.height)));
    const [width, height] = [Math.round(scene.width * scale), Math.round(scene.height * scale)];
    this.snow.show(JSON.stringify(scene.settings), width, height, scene.isStill, scene.movesOn);
    this.report();
    this.askForFrame();
  }

  run(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.askForFrame();
  }

  async photograph(type: string): Promise<void> {
    // A canvas can only be read in the task that has drawn it.
    this.snow.draw(0);
    tell({ kind: "photograph", picture: await this.parts.canvas.convertToBlob({ type, quality: 0.85 }) });
  }

  async measure(): Promise<void> {
    this.run(false);
    await this.idle();
    const started = performance.now();
    this.snow.draw(MEASURED_FRAMES);
    await this.idle();
    const { width, height } = this.parts.canvas;
    tell({
      kind: "measured",
      measurement: { width, height, frameMs: (performance.now() - started) / MEASURED_FRAMES },
    });
  }

  private async idle(): Promise<void> {
    while (!this.snow.is_idle()) await new Promise((resolve) => setTimeout(resolve));
  }

  private askForFrame(): void {
    const isAtRest = this.scene?.isStill === true && this.wasSettled;
    if (!this.isRunning || this.isOpening || isAtRest) return;
    this.nextFrame ??= requestAnimationFrame((now) => {
      this.nextFrame = undefined;
      if (this.isRunning) this.frame(now);
    });
  }

  private frame(now: number): void {
    try {
      this.snow.frame(now);
    } catch (error) {
      this.reopen(error).catch(fail);
      return;
    }
    this.makeLand();
    this.report();
    this.askForFrame();
  }

  private report(): void {
    const landmarks = this.snow.landmarks();
    if (landmarks !== this.landmarks) {
      [this.landmarks, this.wasSettled] = [landmarks, false];
      tell({ kind: "shown", report: JSON.parse(this.snow.report()) as Report, number: this.number });
    }
    if (!this.wasSettled && this.snow.is_settled()) {
      this.wasSettled = true;
      tell({ kind: "settled", number: this.number });
    }
  }

  /** Ending a worker is the only way to stop its work, and to get its memory back. */
  private makeLand(): void {
    if (!this.snow.awaits_land()) this.dismissLandMaker();
    const order = this.snow.next_order();
    if (order === undefined) return;
    const { script, program, font } = this.parts;
    const deliver = (land: Uint8Array): void => {
      this.dismissLandMaker();
      this.snow.take_land(land);
    };
    this.landMaker = new Worker(script);
    this.landMaker.onmessage = ({ data }: MessageEvent<Uint8Array>) => deliver(data);
    this.landMaker.onerror = () => deliver(new Uint8Array());
    this.landMaker.postMessage({ kind: "make land", program, font, order } satisfies Command);
  }

  private dismissLandMaker(): void {
    this.landMaker?.terminate();
    this.landMaker = undefined;
  }

  /** Carries on with the same landscape on a new device. */
  private async reopen(error: unknown): Promise<void> {
    const now = performance.now();
    this.failures = [...this.failures.filter((time) => now - time < FAILURE_MEMORY), now];
    if (this.failures.length >= MOST_FAILURES || error instanceof WebAssembly.RuntimeError) throw error;
    this.isOpening = true;
    this.dismissLandMaker();
    const { landmarks } = JSON.parse(this.snow.report()) as Report;
    const reopened = await Snow.open(this.parts.canvas, this.parts.isTransparent);
    this.snow.free();
    [this.snow, this.isOpening] = [reopened, false];
    if (this.scene) this.show({ ...this.scene, settings: [...landmarks, ...this.scene.settings] }, this.number);
  }
}

function fail(error: unknown): void {
  tell({ kind: "failed", cause: String(error) });
}

async function sendLand(program: WebAssembly.Module, font: ArrayBuffer, order: string): Promise<void> {
  await start(program, font);
  const land = make_land(order);
  postMessage(land, { transfer: [land.buffer] });
}

let player: Player | undefined;

async function obey(command: Command): Promise<void> {
  switch (command.kind) {
    case "open":
      player = await Player.open(command.canvas, command.isTransparent, command.payload);
      return;
    case "show":
      return player?.show(command.scene, command.number);
    case "run":
      return player?.run(command.isRunning);
    case "photograph":
      return player?.photograph(command.type);
    case "measure":
      return player?.measure();
    case "make land":
      return sendLand(command.program, command.font, command.order).catch(() => postMessage(new Uint8Array()));
  }
}

let done = Promise.resolve();
onmessage = ({ data }: MessageEvent<Command>) => {
  done = done.then(() => obey(data)).catch(fail);
};
