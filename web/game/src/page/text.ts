// Puts words on the page. An element remembers its word, so that a change of language finds it.

import { type Language, type Word, words } from "./words.ts";

let spoken: Language = "en";

export function speak(language: Language): void {
  spoken = language;
  document.documentElement.lang = language;
  document.title = words[language].title;
  for (const node of document.querySelectorAll<HTMLElement>("[data-word]"))
    write(node, node.dataset.word as Word, node.dataset.number);
  for (const node of document.querySelectorAll<HTMLElement>("[data-label]")) label(node, node.dataset.label as Word);
}

export function otherLanguage(): Language {
  return spoken === "en" ? "ja" : "en";
}

/** `number` takes the place of the word's {}. */
export function write(node: HTMLElement, word: Word, number: number | string = ""): void {
  Object.assign(node.dataset, { word, number });
  node.textContent = words[spoken][word].replace("{}", String(number));
}

export function label(node: HTMLElement, word: Word): void {
  node.dataset.label = word;
  node.ariaLabel = words[spoken][word];
  if (node.id !== "jar" && node.tagName !== "DL") node.title = node.ariaLabel;
}
