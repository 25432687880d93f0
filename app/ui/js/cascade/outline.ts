// A cascade as an indented list, for a frame in which its branches do not fit side by side.

import type { Drawing } from "./graph";
import { type Box, curve, elbow, type Layout, type Size } from "./shapes";

const INDENT = 20;
const DEEPEST = 3;
const WIDEST = 340;
const GAP = 16;

export function outline(
  { edges }: Drawing,
  room: number,
  measure: (limit: number) => Size[],
): Layout {
  const width = Math.min(room - (DEEPEST + 1) * INDENT, WIDEST);
  const boxes = measure(width).map(({ height }): Box => ({ x: INDENT, y: 0, width, height }));
  const links = edges.map((edge) => edge.flatMap((node) => boxes[node] ?? [])) as [Box, Box][];
  const causes = (box: Box) => links.filter(([, to]) => to === box).map(([from]) => from);

  const listed: Box[] = [];
  let top = 0;
  const list = (box: Box, x: number): void => {
    if (!causes(box).every((cause) => listed.includes(cause))) return;
    listed.push(Object.assign(box, { x, y: top }));
    top += box.height + GAP;
    const effects = links.filter(([from]) => from === box).map(([, to]) => to);
    const inner = effects.length > 1 ? Math.min(x + INDENT, (DEEPEST + 1) * INDENT) : x;
    for (const effect of effects) if (!listed.includes(effect)) list(effect, inner);
  };
  for (const root of boxes.filter((box) => causes(box).length === 0)) list(root, INDENT);

  const arrows = links.map(([from, to]) => {
    const passed = listed.slice(listed.indexOf(from) + 1, listed.indexOf(to) + 1);
    if (passed.length === 1 && from.x === to.x) return curve(from, [], to, false);
    return elbow(from, Math.min(...passed.map((box) => box.x)) - INDENT * 0.7, to);
  });
  return {
    width: Math.max(...boxes.map((box) => box.x)) + width,
    height: top - GAP,
    boxes,
    arrows,
  };
}
