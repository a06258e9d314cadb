// Puts the page's words up, and then fetches the game, which holds the engine and three.js.

import { byId } from "./page/dom.ts";
import { notify } from "./page/notice.ts";
import { Store } from "./page/storage.ts";
import { otherLanguage, speak } from "./page/text.ts";
import { preferredLanguage } from "./page/words.ts";

const store = new Store(() => localStorage);

speak(store.preferences().language ?? preferredLanguage(navigator.languages));
byId("language").onclick = () => {
  const language = otherLanguage();
  speak(language);
  store.savePreferences({ language });
};

notify("loading");
import("./page/start.ts")
  .then(({ start }) => start(store))
  .catch((error) => {
    notify("noEngine");
    console.info(error);
  });
