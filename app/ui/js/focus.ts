// Keeps the focus inside a playground when the control that has it goes. Apply disables itself and
// Undo vanishes; the focus would fall to the body, and the next key reach a host page's shortcuts.

const isUnusable = (element: Element): boolean =>
  !element.isConnected ||
  element.matches(":disabled") ||
  element.closest("[hidden], dialog:not([open])") !== null;

/** Focuses a box that is no control, without adding a stop for Tab. */
function lendFocus(box: HTMLElement): void {
  if (!box.hasAttribute("tabindex")) {
    box.tabIndex = -1;
    box.addEventListener("blur", () => box.removeAttribute("tabindex"), { once: true });
  }
  box.focus({ preventScroll: true });
}

export function keepFocusInside(playground: HTMLElement): void {
  const active = () => (playground.getRootNode() as Document | ShadowRoot).activeElement;
  /** What has the focus, then the boxes around it: a removed element no longer knows them. */
  let chain: HTMLElement[] = [];

  function rescue(): void {
    const [lost, ...around] = chain;
    if (!lost || !isUnusable(lost)) return;
    chain = [];
    const isElsewhere = active() !== lost && document.activeElement !== document.body;
    if (isElsewhere || !document.hasFocus()) return;
    // Focusing the text would bring up a phone's keyboard.
    for (const box of around.filter((it) => !isUnusable(it) && !it.closest(".cm-editor"))) {
      lendFocus(box);
      if (active() === box) return;
    }
  }

  playground.addEventListener("focusin", (event) => {
    const path = event.composedPath() as HTMLElement[];
    chain = path.slice(0, path.indexOf(playground) + 1);
  });
  playground.addEventListener("focusout", ({ target }) =>
    // Chrome tells of a removed element just before it goes.
    queueMicrotask(() => {
      const [left] = chain;
      if (left === target && isUnusable(left)) rescue();
      else if (left === target && active() !== left) chain = [];
    }),
  );
  // Safari does not focus a button that is pressed.
  const focusPressed = ({ target }: Event): void => {
    const button = (target as Element).closest("button");
    if (!button?.closest(".cm-editor")) button?.focus({ preventScroll: true });
  };
  playground.addEventListener("click", focusPressed, { capture: true });
  new MutationObserver(rescue).observe(playground, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "hidden", "open"],
  });
}
