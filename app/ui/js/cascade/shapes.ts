// Boxes, and the arrows between them.

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Box = Point & Size;

export interface Layout extends Size {
  /** By node. */
  boxes: Box[];
  /** By edge. */
  arrows: Arrow[];
}

/** Each is the `d` of an SVG path. */
interface Arrow {
  line: string;
  head: string;
}

/** The length of an arrow's head. */
const HEAD = 7;

/** From the right side to the left, or from the bottom to the top, through `passes`. */
export function curve(from: Box, passes: Point[], to: Box, goesRight: boolean): Arrow {
  const side = ({ x, y, width, height }: Box, far: 0 | 1): Point =>
    goesRight
      ? { x: x + far * width, y: y + height / 2 }
      : { x: x + width / 2, y: y + far * height };
  const [start, tip] = [side(from, 1), side(to, 0)];
  const neck = goesRight ? { x: tip.x - HEAD, y: tip.y } : { x: tip.x, y: tip.y - HEAD };
  const curves = [...passes, neck].map(({ x, y }, index) => {
    const last = passes[index - 1] ?? start;
    const [midX, midY] = [(last.x + x) / 2, (last.y + y) / 2];
    const handles = goesRight ? [midX, last.y, midX, y] : [last.x, midY, x, midY];
    return `C${handles} ${x},${y}`;
  });
  return { line: `M${start.x},${start.y}${curves.join("")}`, head: head(tip, goesRight) };
}

/** Down the margin at `x`, and into the left side. */
export function elbow(from: Box, x: number, to: Box): Arrow {
  const tip = { x: to.x, y: to.y + to.height / 2 };
  const start = `M${Math.max(from.x, x)},${from.y + from.height / 2}`;
  return { line: `${start}H${x}V${tip.y}H${tip.x - HEAD}`, head: head(tip, true) };
}

function head({ x, y }: Point, goesRight: boolean): string {
  return `M${x},${y}${goesRight ? `l${-HEAD},${-HEAD / 2}v` : `l${-HEAD / 2},${-HEAD}h`}${HEAD}z`;
}
