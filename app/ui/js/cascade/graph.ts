// What `model/src/cascade/drawing.rs` writes, and walks over it.

export interface Drawing {
  /** Causes come before their effects. */
  nodes: DrawnNode[];
  edges: Edge[];
}

export interface DrawnNode {
  kind: "root" | "carrier" | "object";
  /** The action, or that it is the cause. */
  badge: { tone: string; sign: string; words: string } | null;
  label: string;
  /** How many more nodes are folded into it, in words. */
  more: string | null;
  /** The arguments through which the change arrives. */
  through: string[];
  collateral: boolean;
  /** What the arrows and marks say, for a screen reader. */
  description: string;
}

/** The positions of a cause and of its effect. */
export type Edge = [from: number, to: number];

/** A node, all that leads to it, and all that follows from it. */
export function lineage(edges: Edge[], node: number): Set<number> {
  const reach = (steps: Edge[]): Set<number> => {
    const reached = new Set([node]);
    for (const each of reached) for (const [from, to] of steps) if (from === each) reached.add(to);
    return reached;
  };
  return new Set([...reach(edges), ...reach(edges.map(([from, to]) => [to, from]))]);
}

/** Gathers each unbranched run between a root and a last effect. Other nodes stand alone. */
export function runs({ nodes, edges }: Drawing): number[][] {
  const causes = (node: number) => edges.filter(([, to]) => to === node).map(([from]) => from);
  const effects = (node: number) => edges.filter(([from]) => from === node).length;
  const found: number[][] = [];
  for (const node of nodes.keys()) {
    const isLink = causes(node).length === 1 && effects(node) > 0;
    const last = causes(node).find((it) => isLink && effects(it) === 1 && causes(it).length > 0);
    const run = found.find((each) => each.at(-1) === last);
    if (run) run.push(node);
    else found.push([node]);
  }
  return found;
}
