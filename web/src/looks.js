// The attributes that say how a world is shown.

const DEFAULT_SAMPLES = 4;
/** The attributes that are the view flags of the command line. */
export const LOOKS = "view up ortho grid edges ambient-occlusion section only hide clip".split(" ");

/** The names in `only` or `hide`, which may be escaped as in a URL. @param {string} text */
function namesIn(text) {
  return (text.match(/\S+/g) ?? []).map((name) => {
    try {
      return decodeURIComponent(name);
    } catch {
      return name;
    }
  });
}

/** @param {Element} element @returns {[string, string][]} */
export const looksOf = (element) =>
  LOOKS.flatMap((name) => {
    const value = element.getAttribute(name);
    const values = value === null ? [] : name === "only" || name === "hide" ? namesIn(value) : [value];
    return values.map((one) => /** @type {[string, string]} */ ([name, one]));
  });

/** @param {Element} element */
export const samplesOf = (element) =>
  Math.max(Math.floor(Number(element.getAttribute("samples"))) || DEFAULT_SAMPLES, 1);
