// What holds for every control of a playground, on a page of its own or embedded.

import { ignoreDoublePresses } from "./double-press";
import { keepFocusInside } from "./focus";

export function watchControls(playground: HTMLElement): void {
  ignoreDoublePresses(playground);
  keepFocusInside(playground);
}
