// The next hint for a player's marks, from the solving path that came with the page.

/** @import { Lesson, Slot } from "./types.js" */

/**
 * The steps up to the first thing that is still to be written, less those that the marks show.
 * @param {Lesson[]} lessons @param {(slot: Slot) => number | undefined} marked
 */
export function stepsToNextMark(lessons, marked) {
  const isShown = (/** @type {Lesson} */ { placed }) =>
    placed.length > 0 && placed.every(([slot, value]) => marked(slot) === value);
  const goal = lessons.findIndex(({ placed }) => placed.some(([slot, x]) => x && marked(slot) !== x));
  const needed = new Set(goal < 0 ? [] : [goal]);
  for (const index of needed) {
    for (const earlier of lessons[index].needs) {
      const isWritten = lessons[earlier].placed.some(([, value]) => value);
      if (!isWritten && !isShown(lessons[earlier])) needed.add(earlier);
    }
  }
  return [...needed].sort((a, b) => a - b).map((index) => lessons[index]);
}
