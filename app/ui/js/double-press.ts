// A × removes its own row or element, and the next × slides under the pointer. The second half of
// a double click must not press that one too.

const DOUBLE_TAP_MS = 300;
const FINGER_PX = 24;

export function ignoreDoublePresses(playground: HTMLElement): void {
  let touched = false;
  let last: MouseEvent | undefined;
  /** Safari counts a mouse's clicks, but not a finger's. */
  const isSecondTap = ({ timeStamp, clientX, clientY }: MouseEvent): boolean =>
    last !== undefined &&
    timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) < FINGER_PX;

  const guard = (event: MouseEvent): void => {
    const isByPointer = event.detail > 0;
    if (!isByPointer || !(event.target as Element).closest(".remove-element, .close")) return;
    if (event.detail > 1 || (touched && isSecondTap(event))) event.stopPropagation();
    last = event;
  };
  playground.addEventListener("pointerdown", ({ pointerType }) => {
    touched = pointerType === "touch";
  });
  playground.addEventListener("click", guard, { capture: true });
}
