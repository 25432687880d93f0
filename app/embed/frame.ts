// embed.html: one embed, set up from the address, that talks to the page around it.

import type { EmbedElement } from "./element";
import { borrowLesson } from "./lending";
import { receive, send } from "./messages";
import { announce, EVENTS, type Files } from "./types";

const ATTRIBUTES = ["lang", "theme", "dialect", "panels", "readonly", "keep"];

// A frame's parent cannot change, so no other origin can hear this.
const tell = (type: string, detail: object): void => send(parent, "*", type, detail);

const embed = document.createElement("planground-embed") as EmbedElement;
const query = new URLSearchParams(location.search);
for (const [name, value] of query) if (ATTRIBUTES.includes(name)) embed.setAttribute(name, value);
if (!query.has("theme")) embed.setAttribute("theme", "system");
// The document's own language says nothing about the reader's.
if (!query.has("lang")) embed.lang = "";
if (location.hash) embed.setAttribute("src", location.href);
else embed.setFiles({ "main.tf": "" });
embed.lent = borrowLesson(embed);

function measure(): void {
  const height = Math.ceil(embed.getBoundingClientRect().height);
  if (height > 0) tell("resize", { height });
}

window.addEventListener("message", (event) => {
  const message = receive(event, parent);
  if (message?.type === "measure") measure();
  if (message?.type === "get-progress") {
    embed.getProgress().then((progress) => progress && tell("progress", progress));
  }
  if (message?.type !== "set-files") return;
  const { files, before } = message.detail as { files: Files; before?: Files };
  try {
    embed.setFiles(files, { before });
  } catch (cause) {
    announce(embed, "error", { code: "bad-message", message: String(cause) });
  }
});
window.addEventListener("hashchange", () => location.reload());
for (const name of EVENTS) {
  embed.addEventListener(`planground:${name}`, (event) =>
    tell(name, (event as CustomEvent).detail),
  );
}
new ResizeObserver(measure).observe(embed);
document.body.append(embed);
