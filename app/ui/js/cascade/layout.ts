// Places the nodes with dagre, in the first arrangement that fits the width.

import { Graph, layout } from "@dagrejs/dagre";
import { type Drawing, runs } from "./graph";
import { outline } from "./outline";
import { type Box, curve, type Layout, type Point, type Size } from "./shapes";

interface Arrangement {
  direction: "LR" | "TB";
  /** Whether an unbranched run is one column, so that a long chain still reads left to right. */
  stacks: boolean;
  nodeWidth: number;
}

/** The best first. */
const ARRANGEMENTS: Arrangement[] = [
  { direction: "LR", stacks: false, nodeWidth: 280 },
  { direction: "LR", stacks: false, nodeWidth: 200 },
  { direction: "LR", stacks: false, nodeWidth: 156 },
  { direction: "LR", stacks: true, nodeWidth: 280 },
  { direction: "LR", stacks: true, nodeWidth: 236 },
  { direction: "LR", stacks: true, nodeWidth: 212 },
  { direction: "LR", stacks: true, nodeWidth: 180 },
  { direction: "LR", stacks: true, nodeWidth: 150 },
  { direction: "TB", stacks: false, nodeWidth: 310 },
  { direction: "TB", stacks: false, nodeWidth: 160 },
];

const GAP = { ranks: { LR: 28, TB: 20 }, mostSpread: 60, neighbours: 8, stacked: 16 };

/** `measure` gives each node's size under a width limit. */
export function fit(drawing: Drawing, room: number, measure: (limit: number) => Size[]): Layout {
  for (const arrangement of ARRANGEMENTS) {
    const sizes = measure(arrangement.nodeWidth);
    const placed = place(drawing, sizes, arrangement, 0);
    if (placed.width > room) continue;
    if (arrangement.direction === "TB") return placed;
    // Room that is left over goes to the arrows.
    const gaps = new Set(placed.boxes.map((box) => box.x)).size - 1;
    const spread = Math.min(GAP.mostSpread, Math.floor((room - placed.width) / Math.max(gaps, 1)));
    return place(drawing, sizes, arrangement, spread);
  }
  return outline(drawing, room, measure);
}

function place(drawing: Drawing, sizes: Size[], arrangement: Arrangement, spread: number): Layout {
  const { direction, stacks } = arrangement;
  const boxes = sizes.map((size): Box => ({ x: 0, y: 0, ...size }));
  const boxesOf = (nodes: number[]) => nodes.flatMap((node) => boxes[node] ?? []);
  const columns = stacks ? runs(drawing).map(boxesOf) : boxes.map((box) => [box]);
  const columnOf = (box: Box) => String(columns.findIndex((column) => column.includes(box)));
  const edges = drawing.edges.map(boxesOf) as [Box, Box][];

  const graph = new Graph().setGraph({
    rankdir: direction,
    ranksep: GAP.ranks[direction] + spread,
    nodesep: GAP.neighbours,
    edgesep: GAP.neighbours,
  });
  for (const [name, column] of columns.entries()) {
    graph.setNode(String(name), {
      width: Math.max(...column.map((box) => box.width)),
      height: column.reduce((sum, box) => sum + box.height + GAP.stacked, -GAP.stacked),
    });
  }
  for (const [from, to] of edges) {
    if (columnOf(from) !== columnOf(to)) graph.setEdge(columnOf(from), columnOf(to), {});
  }
  layout(graph);

  const spots: Box[] = columns.map((_, name) => graph.node(String(name)));
  for (const [name, column] of columns.entries()) {
    const { x, y, height } = graph.node(String(name));
    const inLine = spots.filter((other) => Math.abs(other.x - x) < 1);
    const width = Math.max(...inLine.map((other) => other.width));
    let top = y - height / 2;
    for (const box of column) {
      Object.assign(box, { x: x - width / 2, y: top, width });
      top += box.height + GAP.stacked;
    }
  }
  const { width, height } = graph.graph();
  if (stacks && graph.edgeCount() === columns.length - 1) straighten(edges, boxes, height);
  const arrows = edges.map(([from, to]) => {
    const points: Point[] | undefined = graph.edge(columnOf(from), columnOf(to))?.points;
    // Of dagre's points, every other one lies in a rank that the edge passes through.
    const passes = points?.slice(1, -1).filter((_, index) => index % 2 === 1) ?? [];
    return curve(from, passes, to, points !== undefined && direction === "LR");
  });
  return { width, height, boxes, arrows };
}

/** dagre aims at the middle of a stack. A box that is alone in its rank can face its neighbour. */
function straighten(edges: [Box, Box][], boxes: Box[], height: number): void {
  for (const box of boxes.filter((it) =>
    boxes.every((other) => other === it || other.x !== it.x),
  )) {
    const [neighbour, ...others] = edges
      .filter((it) => it.includes(box))
      .flat()
      .filter((it) => it !== box);
    if (!neighbour || others.length > 0) continue;
    const facing = neighbour.y + (neighbour.height - box.height) / 2;
    box.y = Math.max(0, Math.min(facing, height - box.height));
  }
}
