// A message over the page.

import { byId } from "./dom.ts";
import { write } from "./text.ts";
import type { Word } from "./words.ts";

let timer = 0;

/** Without `seconds` the notice stays. */
export function notify(word: Word, seconds?: number): void {
  const notice = byId("notice");
  write(notice, word);
  notice.hidden = false;
  clearTimeout(timer);
  if (seconds) timer = window.setTimeout(dismissNotice, seconds * 1000);
}

export function dismissNotice(): void {
  byId("notice").hidden = true;
}
