// Small helpers for the page.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

export function onClick(id: string, act: () => unknown): void {
  byId(id, HTMLButtonElement).addEventListener("click", () => void act());
}

let silence = 0;

/** Shows some lines for a while, and has them read out. */
export function say(...lines: string[]): void {
  const notice = byId("notice", HTMLElement);
  notice.textContent = lines.join("\n");
  clearTimeout(silence);
  silence = setTimeout(() => (notice.textContent = ""), 2000 + 70 * notice.textContent.length);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say(`${what} is copied.`);
  } catch {
    say("This browser does not let the page copy. Select it and copy it yourself.");
  }
}
