// The bar's own behaviour: when it shows, its panels, and full screen.

import { byId, onClick } from "./dom";

/** In milliseconds. */
const LINGERING = 3000;

export function startBar(): void {
  let timer = 0;
  const wake = (): void => {
    document.body.classList.add("awake");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.remove("awake"), LINGERING);
  };
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
  wake();

  byId("fullscreen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("fullscreen", toggleFullScreen);
  let lock: WakeLockSentinel | undefined;
  const keepAwake = async (): Promise<void> => {
    await lock?.release();
    // The system takes the lock back whenever the page is hidden, and may refuse it.
    const isWanted = document.fullscreenElement !== null && !document.hidden && "wakeLock" in navigator;
    lock = isWanted ? await navigator.wakeLock.request().catch(() => undefined) : undefined;
  };
  for (const type of ["fullscreenchange", "visibilitychange"]) document.addEventListener(type, () => void keepAwake());
}

export async function toggleFullScreen(): Promise<void> {
  if (document.fullscreenElement) await document.exitFullscreen();
  else if (document.fullscreenEnabled) await document.documentElement.requestFullscreen();
}
