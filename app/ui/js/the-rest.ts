import { preloadParts } from "planground:ui";
import { preloadEditingParts } from "./engine-modules";

/** Fetches what the first plan did without, and editing soon needs. */
export function fetchTheRest(): Promise<unknown> {
  preloadParts();
  return preloadEditingParts();
}
