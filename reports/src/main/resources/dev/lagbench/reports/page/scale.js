// Numbers as people read them, and where they fall on an axis.

/** @param {number} value */
function digits(value) {
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/**
 * @param {number} value
 * @param {Unit} unit
 */
export function figure(value, unit) {
  switch (unit) {
    case "ms":
      return value >= 1000 ? `${digits(value / 1000)}s` : `${digits(value)}ms`;
    case "m":
      if (value === 0 || value >= 1) {
        return `${digits(value)}m`;
      }
      return value >= 0.01 ? `${digits(value * 100)}cm` : `${digits(value * 1000)}mm`;
    case "%":
      return `${digits(value * 100)}%`;
    default:
      return value >= 1e4
        ? value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })
        : digits(value);
  }
}

/**
 * A moment of a run.
 * @param {number} ms
 */
export function moment(ms, decimals = 3) {
  return `${(ms / 1000).toFixed(decimals)}s`;
}

/**
 * The round step that cuts a span into at most so many parts.
 * @param {number} span
 * @param {number} parts
 */
export function roundStep(span, parts) {
  const rough = span / Math.max(1, parts);
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
}

/**
 * The multiples of a step within a range.
 * @param {number} from
 * @param {number} to
 * @param {number} step
 */
export function multiples(from, to, step) {
  const first = Math.ceil(from / step);
  return Array.from(
    { length: Math.max(0, Math.floor(to / step + 1e-9) - first + 1) },
    (_, i) => (first + i) * step + 0,
  );
}

/**
 * Ticks from zero to the first round value that holds every one of these.
 * @param {number[]} values
 * @param {number} parts
 */
export function ticksOver(values, parts) {
  const most = values.reduce((a, b) => Math.max(a, b), 0) || 1;
  const step = roundStep(most, parts);
  return multiples(0, Math.ceil(most / step - 1e-9) * step, step);
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} start where `from` is drawn
 * @param {number} end where `to` is drawn
 * @returns {(value: number) => number}
 */
export function linear(from, to, start, end) {
  return (value) => start + ((value - from) / (to - from)) * (end - start);
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
