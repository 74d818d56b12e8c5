// Makes elements. Text goes in only as text, and never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} name */
export const labelled = (name) => ({ "aria-label": name, title: name });

/** @param {string} name @param {string} outline @param {() => void} onClick */
export function button(name, outline, onClick) {
  const [icon, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  icon.setAttribute("viewBox", "0 0 20 20");
  icon.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  icon.append(path);
  const element = make("button", { type: "button", ...labelled(name) }, icon);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Writing to the page costs a layout, even if nothing changes.
 * @template {object} T
 * @param {T} target
 * @param {Partial<T>} values
 */
export function update(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
}
