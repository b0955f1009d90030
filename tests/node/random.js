/**
 * Random choices that are the same for the same seed.
 * @param {number} state
 */
export function seeded(state) {
  /** @param {number} limit */
  function below(limit) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  const pick = (choices) => choices[below(choices.length)];

  /**
   * The lines of `least` to `most` parts.
   * @param {number} least
   * @param {number} most
   * @param {() => string[]} part
   */
  const some = (least, most, part) => Array.from({ length: least + below(most - least + 1) }, part).flat();

  return { below, pick, some };
}
