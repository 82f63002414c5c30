// Builds elements. Text only ever becomes text nodes, so nothing in the data can turn into markup.

/** @typedef {Node | string | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...Child} children
 */
export function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.filter((child) => child !== null));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement | SVGElement} Painted
 * @param {Painted} element
 * @param {string} colour the name of one of the theme's colours
 */
export function painted(element, colour) {
  element.style.setProperty("--colour", `var(--${colour})`);
  return element;
}

/** @param {number} index */
export function seriesColour(index) {
  return `c${index % 8}`;
}

/** @param {[label: string, colour: string][]} entries */
export function legend(entries) {
  return html(
    "div",
    "legend",
    ...entries.map(([label, colour]) => html("span", "", painted(html("i", ""), colour), label)),
  );
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const element = html("button", "", label);
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function chooser(label, options, chosen, choose) {
  const select = html("select", "", ...options.map((option) => html("option", "", option)));
  select.selectedIndex = chosen;
  select.addEventListener("change", () => choose(select.selectedIndex));
  return html("label", "", html("span", "small", `${label} `), select);
}

/**
 * A drawing that is made again for each width, so that its text keeps its size.
 * @param {number} height
 * @param {string} description
 * @param {(width: number) => Node[]} draw
 */
export function drawing(height, description, draw) {
  const picture = svg("svg", { height, role: "img", "aria-label": description });
  const frame = html("div", "", picture);
  new ResizeObserver(() => picture.replaceChildren(...draw(frame.clientWidth))).observe(frame);
  return frame;
}

/**
 * @param {string} address
 * @param {string} label
 */
export function link(address, label) {
  const element = html("a", "", ...breakable(label));
  element.href = address;
  return element;
}

/** Text whose names may break after their dots and underscores, and so need not in mid-word. @param {string} text */
export function breakable(text) {
  return text.split(/(?<=[a-z][._])(?=[a-z])/).flatMap((part, i) => (i ? [html("wbr", ""), part] : [part]));
}
