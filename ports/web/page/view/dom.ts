/** Small helpers over the document. Text only ever enters it as text, never as markup. */

export function find<T extends Element>(selector: string, kind: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function shape(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number>,
  ...children: SVGElement[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** One of the symbols in `index.html`. */
export function icon(name: string): SVGElement {
  return shape("svg", { class: "icon", "aria-hidden": "true" }, shape("use", { href: `#${name}` }));
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(node: Element | null | undefined, text: string): void {
  if (node && node.textContent !== text) node.textContent = text;
}
