// The little that the studio needs to build pages. Strings only ever become text nodes, never markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** An element of index.html. */
export function find<Type extends HTMLElement = HTMLElement>(selector: string): Type {
  const node = document.querySelector<Type>(selector);
  if (!node) throw new Error(`The page has no ${selector}`);
  return node;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function button(label: string, onclick: () => unknown, properties: Partial<HTMLButtonElement> = {}) {
  return element("button", { type: "button", onclick, ...properties }, label);
}

/** Shows a message over the page until it is dismissed. An empty one takes it away. */
export function notify(message: string, offer?: { label: string; act(): unknown }): void {
  const notice = find("#notice");
  const accept = () => {
    notify("");
    offer?.act();
  };
  const buttons = [...(offer ? [button(offer.label, accept)] : []), button("Dismiss", () => notify(""))];
  notice.replaceChildren(element("p", {}, message), ...buttons);
  notice.hidden = message === "";
}

export function report(error: unknown): void {
  notify(messageOf(error));
}
