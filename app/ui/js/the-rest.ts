import { preloadParts } from "planground:ui";
import { preload, wholeEngine } from "./engine-modules";

/** Fetches what the first plan did without. */
export function fetchTheRest(): Promise<unknown> {
  preloadParts();
  return preload(wholeEngine);
}
