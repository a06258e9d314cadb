// Questions that need an answer before the page goes on.

import { button, element } from "./dom.ts";

/** Resolves to true if the button `accept` was pressed. Without one, the dialog only has Close. */
export function showDialog(title: string, content: (Node | string)[], accept?: string): Promise<boolean> {
  const dialog = element("dialog", { ariaLabel: title });
  const close = button(accept ? "Cancel" : "Close", () => dialog.close());
  const yes = accept ? [element("button", { className: "primary", value: "yes" }, accept)] : [];
  const buttons = element("footer", {}, close, ...yes);
  dialog.append(element("form", { method: "dialog" }, element("h2", {}, title), ...content, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

export function askFirst(title: string, consequence: string, accept: string): Promise<boolean> {
  return showDialog(title, [element("p", {}, consequence)], accept);
}

/** Undefined if it is cancelled or left empty. */
export async function askForName(title: string, name: string): Promise<string | undefined> {
  const field = element("input", { type: "text", value: name, ariaLabel: "Name", maxLength: 200 });
  const accepted = showDialog(title, [field], title);
  field.select();
  return ((await accepted) && field.value.trim()) || undefined;
}
