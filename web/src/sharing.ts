// Pictures and cards to keep.

import type { Snowfall } from "./snowfall";

/** The file as it came, before the script has changed anything. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

function download(file: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function asDataUrl(file: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(file);
  });
}

export async function savePicture(snowfall: Snowfall): Promise<void> {
  download(await snowfall.photograph("image/png"), "snowhill.png");
}

/** A browser without WebGPU shows the card's own picture. The settings go in an attribute, which keeps them text. */
export async function saveCard(snowfall: Snowfall, settings: string): Promise<void> {
  pristine.querySelector("#card")?.setAttribute("content", settings);
  pristine.querySelector("#still")?.setAttribute("src", await asDataUrl(await snowfall.photograph("image/jpeg")));
  download(new Blob(["<!doctype html>\n", pristine.outerHTML], { type: "text/html" }), "snowhill-card.html");
}
