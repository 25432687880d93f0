// The playground as a page of its own.

import init, { mount } from "planground:ui";
import { preloadEngine } from "./engine";
import { workOffline } from "./offline";

const element = document.querySelector<HTMLElement>(".planground");
if (element) {
  preloadEngine();
  await init({ module_or_path: new URL("ui.wasm", import.meta.url) });
  element.replaceChildren();
  mount(element, workOffline);
}
