// docs/scene-format.md as a page of the studio. It knows only the Markdown that the file uses.

import markdown from "../../../../docs/scene-format.md?raw";
import { element } from "../common/dom.ts";

const idOf = (heading: string) => `format-${heading.toLowerCase().replaceAll(" ", "-")}`;

/** Code, and links. One to another file of the docs stays plain text, as the site does not hold those. */
function words(text: string): (Node | string)[] {
  return text.split(/(`[^`]+`|\[[^[\]]+\]\([^)]+\))/).map((part) => {
    if (part.startsWith("`")) return element("code", {}, part.slice(1, -1));
    const [, label = part, target = ""] = /^\[(.+)\]\((.+)\)$/.exec(part) ?? [];
    if (!target.startsWith("#")) return label;
    const onclick = (event: Event) => {
      event.preventDefault();
      document.getElementById(idOf(target.slice(1)))?.scrollIntoView();
    };
    return element("a", { href: location.hash, onclick }, label);
  });
}

function table(lines: string[]): HTMLElement {
  const rows = lines.toSpliced(1, 1).map((line, index) => {
    const cells = line.split("|").slice(1, -1);
    return element("tr", {}, ...cells.map((cell) => element(index === 0 ? "th" : "td", {}, ...words(cell.trim()))));
  });
  return element("div", { className: "table" }, element("table", {}, ...rows));
}

function block(text: string): HTMLElement {
  const lines = text.split("\n");
  const [, level, heading = ""] = /^(#+) (.*)/.exec(text) ?? [];
  if (level) return element(`h${level.length}` as "h1", { id: idOf(heading) }, heading);
  if (text.startsWith("```")) return element("pre", {}, lines.slice(1, -1).join("\n"));
  if (text.startsWith("|")) return table(lines);
  if (!text.startsWith("- ")) return element("p", {}, ...words(text));
  return element(
    "ul",
    {},
    ...text
      .split(/^- /m)
      .slice(1)
      .map((item) => element("li", {}, ...words(item))),
  );
}

export function formatPage(): HTMLElement[] {
  return (markdown.replaceAll("\r", "").match(/```[\s\S]*?```|(?:.+\n?)+/g) ?? []).map((text) => block(text.trim()));
}
