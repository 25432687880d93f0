// Draws a cascade: a button for each node, over one SVG of arrows. The page handles the presses.

import { type Drawing, type DrawnNode, lineage } from "./graph";
import { fit } from "./layout";
import type { Size } from "./shapes";

const pictures = new WeakMap<HTMLElement, Picture>();

export function pictureIn(frame: HTMLElement): Picture {
  const picture = pictures.get(frame) ?? new Picture(frame);
  pictures.set(frame, picture);
  return picture;
}

class Picture {
  private readonly sheet = element("div", "sheet");
  private readonly lines = svgElement("svg");
  private drawing: Drawing = { nodes: [], edges: [] };
  private json = "";
  private room = 0;
  private selected: number | undefined;
  private buttons: HTMLElement[] = [];
  private arrows: SVGElement[] = [];

  constructor(private readonly frame: HTMLElement) {
    this.lines.setAttribute("aria-hidden", "true");
    frame.append(this.sheet);
    // Arranging changes the frame's height, which an observer may not do while it is being told.
    const refit = () =>
      requestAnimationFrame(() => frame.clientWidth !== this.room && this.arrange());
    new ResizeObserver(refit).observe(frame);
  }

  show(json: string, selected: number | undefined): void {
    this.selected = selected;
    if (json !== this.json) {
      this.json = json;
      this.drawing = JSON.parse(json);
      this.buttons = this.drawing.nodes.map((node, index) => this.button(node, index));
      this.arrows = this.drawing.edges.map(() => svgElement("g"));
      this.lines.replaceChildren(...this.arrows);
      this.sheet.replaceChildren(this.lines, ...this.buttons);
      this.arrange();
    }
    this.light(selected);
  }

  /** Scrolls the list of results alone, where `scrollIntoView` would also move a host's page. */
  goTo(node: number | undefined): void {
    const target = this.buttons[node ?? 0];
    const list = this.frame.closest(".changes");
    if (!target || !list) return;
    target.focus({ preventScroll: true });
    const [view, box] = [list.getBoundingClientRect(), target.getBoundingClientRect()];
    const { top } = (this.frame.closest("section") ?? this.frame).getBoundingClientRect();
    list.scrollTop += Math.max(top - view.top - 8, box.bottom - view.bottom + 8);
  }

  private button(node: DrawnNode, index: number): HTMLElement {
    const button = element("button", `node is-${node.kind}`, ...contents(node));
    if (node.badge) button.classList.add(`is-${node.badge.tone}`);
    button.classList.toggle("folded", node.more !== null);
    button.dataset.node = String(index);
    button.setAttribute("aria-description", node.description);
    button.onpointerenter = button.onfocus = () => this.light(index);
    button.onpointerleave = button.onblur = () => this.light(this.selected);
    return button;
  }

  private arrange(): void {
    this.room = this.frame.clientWidth;
    if (this.room === 0 || this.buttons.length === 0) return;
    const layout = fit(this.drawing, this.room, (limit) => this.measure(limit));
    this.sheet.style.width = `${layout.width}px`;
    this.sheet.style.height = `${layout.height}px`;
    for (const [index, { x, y, width }] of layout.boxes.entries()) {
      const place = { left: `${x}px`, top: `${y}px`, width: `${width}px`, maxWidth: "" };
      Object.assign(this.buttons[index]?.style ?? {}, place);
    }
    for (const [index, { line, head }] of layout.arrows.entries()) {
      this.arrows[index]?.replaceChildren(path(line), path(head));
    }
  }

  private measure(limit: number): Size[] {
    for (const { style } of this.buttons)
      Object.assign(style, { width: "", maxWidth: `${limit}px` });
    return this.buttons.map((button) => {
      // A box whose text has wrapped is as wide as the limit, however short its lines are.
      const { left, height } = button.getBoundingClientRect();
      const parts = [...button.querySelectorAll(".action, .part")].map((it) =>
        it.getBoundingClientRect(),
      );
      const padding = Math.min(...parts.map((part) => part.left)) - left;
      const right = Math.max(...parts.map((part) => part.right)) + padding;
      return { width: Math.ceil(right - left), height: Math.ceil(height) };
    });
  }

  /** Brings out the arrows that lead to a node and from it. */
  private light(node: number | undefined): void {
    const { edges } = this.drawing;
    const lit = node === undefined ? new Set() : lineage(edges, node);
    for (const [index, button] of this.buttons.entries()) {
      button.setAttribute("aria-current", String(index === this.selected));
    }
    for (const [index, [from, to]] of edges.entries()) {
      this.arrows[index]?.classList.toggle("lit", lit.has(from) && lit.has(to));
    }
  }
}

function contents({ badge, label, more, through, collateral }: DrawnNode): HTMLElement[] {
  const heading = element("span", "heading");
  if (badge) {
    const sign = element("span", "sign", badge.sign);
    sign.setAttribute("aria-hidden", "true");
    const marked = collateral ? " marked" : "";
    heading.append(element("span", `action ${badge.tone}${marked}`, sign, badge.words));
  }
  if (through.length) heading.append(element("span", "through", ...breakable(through.join(", "))));
  const rest = more ? [element("span", "more", ...breakable(more))] : [];
  return [heading, element("span", "label", ...breakable(label)), ...rest];
}

/** An address wraps at its dots, and a part that is still too long at its underscores. */
function breakable(text: string): (Node | string)[] {
  const withBreaks = (part: string) =>
    part.split(/(?<=_)/).flatMap((piece) => [piece, document.createElement("wbr")]);
  const parts = text.split(/( )|(?<=\.)/).filter(Boolean);
  return parts.map((part) => (part === " " ? part : element("span", "part", ...withBreaks(part))));
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function svgElement(tag: string): SVGElement {
  return document.createElementNS("http://www.w3.org/2000/svg", tag);
}

function path(outline: string): SVGElement {
  const made = svgElement("path");
  made.setAttribute("d", outline);
  return made;
}
