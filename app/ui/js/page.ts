// The playground as a page of its own.

import init, { mount } from "planground:ui";
import { watchControls } from "./controls";
import { engineModule } from "./engine-modules";
import { preloadEnglish, wantedLanguages } from "./language";
import { workOffline } from "./offline";
import { fetchTheRest } from "./the-rest";

/** Downloading and compiling would take a phone's attention from drawing the first plan. */
const BREATH_MS = 1000;

const element = document.querySelector<HTMLElement>(".planground");
if (element) {
  engineModule();
  const isRussian = /^ru/i.test(wantedLanguages().find((tag) => /^(en|ru)/i.test(tag)) ?? "");
  const module_or_path = new URL("ui.wasm", import.meta.url);
  await Promise.all([init({ module_or_path }), isRussian || preloadEnglish()]);
  element.replaceChildren();
  watchControls(element);
  mount(element, () => setTimeout(() => fetchTheRest().then(workOffline), BREATH_MS));
}
