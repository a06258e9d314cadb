// The side panel's tabs, with the keys that a tab list is expected to have.

import { find } from "../common/dom.ts";

export type Tab = "inspect" | "build" | "pipeline" | "plots" | "source" | "keys";

const tabs: Tab[] = ["inspect", "build", "pipeline", "plots", "source", "keys"];

export class Tabs {
  selected: Tab = "inspect";
  private readonly panel = find("#panel");
  private readonly toggle = find("#toggle-panel");
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
    for (const [index, tab] of tabs.entries()) {
      const button = find(`#tab-${tab}`);
      button.onclick = () => this.select(tab);
      button.onkeydown = (event) => {
        const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
        if (target === undefined) return;
        event.preventDefault();
        this.select(tabs.at(target % tabs.length) ?? tab);
        find(`#tab-${this.selected}`).focus();
      };
    }
    this.toggle.onclick = () => {
      this.show(Boolean(this.panel.hidden));
      onChange();
    };
    // On a small screen the view comes first.
    this.show(!matchMedia("(max-height: 420px), (max-width: 480px) and (max-height: 600px)").matches);
  }

  /** The tab that can be seen, if any. */
  get visible(): Tab | undefined {
    return this.panel.hidden ? undefined : this.selected;
  }

  select(tab: Tab): void {
    this.selected = tab;
    this.show(true);
    this.onChange();
  }

  private show(open: boolean): void {
    this.panel.hidden = !open;
    this.toggle.ariaExpanded = String(open);
    for (const tab of tabs) {
      const chosen = tab === this.selected;
      Object.assign(find(`#tab-${tab}`), { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
      find(`#${tab}`).hidden = !chosen;
    }
  }
}
