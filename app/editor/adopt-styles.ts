// Outside a shadow root CodeMirror adds a <style> element, which `style-src 'self'` forbids.
// Given a root without a head, it adopts a constructed sheet instead.

import { StyleModule } from "style-mod";

const headlessDocument = {
  ownerDocument: document,
  get adoptedStyleSheets(): CSSStyleSheet[] {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets: CSSStyleSheet[]) {
    document.adoptedStyleSheets = sheets;
  },
} as ShadowRoot;

const mount = StyleModule.mount;
StyleModule.mount = (root, modules, options) =>
  mount(root === document ? headlessDocument : root, modules, options);
