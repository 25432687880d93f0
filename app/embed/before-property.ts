// React and Vue assign a property instead of an attribute whenever the element has that name, and
// every element has a `before()` method. Here such an assignment reaches the attribute.

function setBefore(this: Element, value: unknown): void {
  if (value === false || value === null || value === undefined) this.removeAttribute("before");
  else this.setAttribute("before", value === true ? "" : String(value));
}

/** Reading the property still gives the method. */
export function reflectBefore(prototype: Element): void {
  Object.defineProperty(prototype, "before", {
    get: () => Element.prototype.before,
    set: setBefore,
  });
}

/** A value assigned before the element was defined sits on the element itself. */
export function adoptEarlyBefore(element: Element): void {
  if (!Object.hasOwn(element, "before")) return;
  const value: unknown = element.before;
  Reflect.deleteProperty(element, "before");
  setBefore.call(element, value);
}
