// Files that a page carries within itself, in Base64.

/** @param {Element} holder */
function bytesOf(holder) {
  const text = atob(holder.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @typedef {"file" | "runtime" | "review"} Kind */

/** @param {Kind} kind */
function holders(kind) {
  const attribute = `data-whirl-${kind}`;
  const found = [...document.querySelectorAll(`script[${attribute}]`)];
  return new Map(found.map((holder) => [holder.getAttribute(attribute) ?? "", holder]));
}

export const hasEmbeddedRuntime = () => holders("runtime").size > 0;

/** @param {Kind} kind @param {string} name */
export function embeddedFile(kind, name) {
  const holder = holders(kind).get(name);
  return holder && bytesOf(holder);
}

/** @param {string} src A path, perhaps with escapes and a #Viewpoint. */
export function isEmbedded(src) {
  const files = holders("file");
  const path = src.replace(/#[^/#]*$/, "").replace(/^\.\//, "");
  try {
    return files.has(src) || files.has(path) || files.has(decodeURIComponent(path));
  } catch {
    return false;
  }
}

/** @returns {[string, Uint8Array][]} */
export const embeddedFiles = () =>
  [...holders("file")].map(([path, holder]) => [path, bytesOf(holder)]);
