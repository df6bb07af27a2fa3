// A canvas with its worker. It follows the canvas's size, and stops when that cannot be seen.

import payload from "snowhill:payload";
import type { Command, Measurement, News, Report, Settings } from "./messages";

/** Finer pixels than this show no more, and cost a phone its battery. */
const FINEST_RATIO = 2;
/** The land is painted anew for each size, so a size has to last this many milliseconds. */
const RESIZE_DELAY = 200;

export interface Options {
  isTransparent?: boolean;
  /** In pixels. With one it keeps that size, and runs whether it is seen or not. */
  size?: [number, number];
  onShown?: (report: Report) => void;
  onSettled?: () => void;
  onFailed?: (cause: string) => void;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Snowfall {
  private readonly worker: Worker;
  private readonly ended = new AbortController();
  private readonly waiting: ((news: News) => void)[] = [];
  private settings?: Settings;
  private number = 0;
  private size: [number, number] = [0, 0];
  private isStill = false;
  private isPaused = false;
  private isInView = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly options: Options,
  ) {
    const script = URL.createObjectURL(new Blob([payload.script], { type: "text/javascript" }));
    this.worker = new Worker(script);
    this.ended.signal.onabort = () => URL.revokeObjectURL(script);
    this.worker.onmessage = ({ data }: MessageEvent<News>) => this.hear(data);
    this.worker.onerror = () => options.onFailed?.("its worker could not be started");
    const offscreen = canvas.transferControlToOffscreen();
    const isTransparent = options.isTransparent ?? false;
    this.worker.postMessage({ kind: "open", canvas: offscreen, isTransparent, payload } satisfies Command, [offscreen]);
    if (!options.size) this.watch();
  }

  static isPossible(): boolean {
    return "gpu" in navigator;
  }

  get isPlaying(): boolean {
    return !this.isPaused;
  }

  /** While it is paused, what it is given is shown as a still. */
  show(settings: Settings, movesOn = false): void {
    [this.settings, this.size, this.isStill] = [settings, this.wantedSize(), this.isPaused];
    const [width, height] = this.size;
    this.send({
      kind: "show",
      scene: { settings, width, height, isStill: this.isStill, movesOn },
      number: ++this.number,
    });
    this.run();
  }

  play(isPlaying: boolean): void {
    this.isPaused = !isPlaying;
    if (isPlaying && this.isStill && this.settings) this.show(this.settings);
    this.run();
  }

  async photograph(type: string): Promise<Blob> {
    return (await this.ask({ kind: "photograph", type }, "photograph")).picture;
  }

  async measure(): Promise<Measurement> {
    return (await this.ask({ kind: "measure" }, "measured")).measurement;
  }

  /** Frees its device and its memory. */
  end(): void {
    this.worker.terminate();
    this.ended.abort();
  }

  private send(command: Command): void {
    this.worker.postMessage(command);
  }

  private ask<Kind extends News["kind"]>(command: Command, kind: Kind): Promise<News & { kind: Kind }> {
    this.send(command);
    return new Promise((resolve, reject) => {
      this.waiting.push((news) =>
        news.kind === kind ? resolve(news as News & { kind: Kind }) : reject(new Error(news.kind)),
      );
    });
  }

  private hear(news: News): void {
    if (news.kind === "shown" || news.kind === "settled") {
      if (news.number !== this.number) return;
      if (news.kind === "shown") this.options.onShown?.(news.report);
      else this.options.onSettled?.();
      return;
    }
    this.waiting.shift()?.(news);
    if (news.kind === "failed") this.options.onFailed?.(news.cause);
  }

  private run(): void {
    const isSeen = this.options.size !== undefined || (this.isInView && !document.hidden);
    this.send({ kind: "run", isRunning: isSeen && (this.isStill || !this.isPaused) });
  }

  private wantedSize(): [number, number] {
    const pixels = (length: number): number =>
      Math.max(1, Math.round(length * Math.min(devicePixelRatio, FINEST_RATIO)));
    return this.options.size ?? [pixels(this.canvas.clientWidth), pixels(this.canvas.clientHeight)];
  }

  private watch(): void {
    const { signal } = this.ended;
    let timer = 0;
    const resize = (): void => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        if (this.settings && String(this.wantedSize()) !== String(this.size)) this.show(this.settings);
      }, RESIZE_DELAY);
    };
    const watchRatio = (): void => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
        once: true,
        signal,
      });
      resize();
    };
    const sight = new IntersectionObserver((entries) => {
      this.isInView = entries.at(-1)?.isIntersecting ?? true;
      this.run();
    });
    for (const observer of [sight, new ResizeObserver(resize)]) {
      observer.observe(this.canvas);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", () => this.run(), { signal });
    watchRatio();
  }
}
