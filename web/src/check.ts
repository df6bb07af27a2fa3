// #check: paints the reference scenes on this device, compares them, and times its frames.

import references from "snowhill:references";
import { byId, copy, onClick } from "./dom";
import type { Settings } from "./messages";
import { Snowfall } from "./snowfall";

/** The references are painted at the first size, and compared at the second. */
const PAINTED: [number, number] = [640, 360];
const COMPARED: [number, number] = [320, 180];
/** A pixel differs if a channel is off by more than this. A picture does if that share of its pixels do. */
const TOLERANCE = 16;
const MOST_DIFFERING = 0.02;
const TIMED: [number, number] = [1920, 1080];
const FLAKE_COUNTS = [11_000, 200_000];

/** Gives it once it has settled, with the seconds that that took. */
function paint(settings: Settings, size: [number, number], isStill: boolean): Promise<[Snowfall, number]> {
  const [canvas, started] = [document.createElement("canvas"), performance.now()];
  byId("proof", HTMLElement).replaceChildren(canvas);
  return new Promise((resolve, reject) => {
    const snowfall: Snowfall = new Snowfall(canvas, {
      size,
      onSettled: () => resolve([snowfall, (performance.now() - started) / 1000]),
      onFailed: (cause) => reject(new Error(cause)),
    });
    snowfall.play(!isStill);
    snowfall.show(settings);
  });
}

async function pixelsOf(picture: Blob): Promise<Uint8ClampedArray> {
  const context = new OffscreenCanvas(...COMPARED).getContext("2d", { willReadFrequently: true });
  context?.drawImage(await createImageBitmap(picture), 0, 0, ...COMPARED);
  return context?.getImageData(0, 0, ...COMPARED).data ?? new Uint8ClampedArray();
}

async function shareDiffering(picture: Blob, base64: string): Promise<number> {
  const reference = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const [own, wanted] = [await pixelsOf(picture), await pixelsOf(reference)];
  let differing = 0;
  for (let pixel = 0; pixel < wanted.length; pixel += 4) {
    const isOff = (channel: number): boolean =>
      Math.abs((own[pixel + channel] ?? 0) - (wanted[pixel + channel] ?? 0)) > TOLERANCE;
    differing += Number(isOff(0) || isOff(1) || isOff(2));
  }
  return differing / (COMPARED[0] * COMPARED[1]);
}

/** `only` names one scene, or is empty for all. */
export async function check(only: string): Promise<void> {
  const report = byId("report", HTMLElement);
  const write = (line: string): void => report.append(`${line}\n`);
  byId("check", HTMLElement).hidden = false;
  onClick("copy-report", () => copy(report.textContent, "The report"));
  write(`snowhill check\n${navigator.userAgent}`);
  try {
    const info = (await navigator.gpu.requestAdapter({ powerPreference: "low-power" }))?.info;
    const names = [info?.vendor, info?.architecture, info?.device, info?.description].filter(Boolean);
    write(`adapter: ${names.join(", ") || "this browser does not name it"}`);
    for (const { name, settings, picture } of references.filter(({ name }) => name === only || !only)) {
      const [snowfall] = await paint([...settings, ["display.quality", "low"]], PAINTED, true);
      const share = await shareDiffering(await snowfall.photograph("image/png"), picture);
      snowfall.end();
      write(
        `${name}: ${share < MOST_DIFFERING ? "matches" : "DIFFERS"} (${(100 * share).toFixed(2)}% of its pixels differ)`,
      );
    }
    for (const count of FLAKE_COUNTS.slice(0, only ? 1 : undefined)) {
      const [snowfall, seconds] = await paint(
        [
          ["seed", "1"],
          ["place", "lake"],
          ["snow.count", String(count)],
        ],
        only ? PAINTED : TIMED,
        false,
      );
      const { width, height, frameMs } = await snowfall.measure();
      snowfall.end();
      write(
        `${count} flakes at ${width}x${height}: ${frameMs.toFixed(2)} ms a frame, in full view after ${seconds.toFixed(1)} s`,
      );
    }
    write("done");
  } catch (error) {
    write(`failed: ${String(error)}`);
  }
}
