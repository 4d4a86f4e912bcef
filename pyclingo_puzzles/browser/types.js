// What the pages are told, as board_data.py, play.py, sheet.py and studio.py write it.

/** @typedef {[number, number]} Cell  Row and column, from 1; or a point. */
/** @typedef {string} Slot  As board.js names them. */
/** @typedef {[Slot, number]} Choice */
/** @typedef {{rule: string, cells: Cell[], values: number[]}} Clue */

/**
 * @typedef {object} Layout
 * @property {Cell} size
 * @property {"value" | "shaded" | ""} cells  What an answer has in them.
 * @property {("line" | "border")[]} sides
 * @property {number} strands  The most that a line may have.
 * @property {string[]} symbols  For the values from 1 up.
 * @property {string[]} states  The names of an unshaded and a shaded cell.
 * @property {string} token  The picture that stands for shading, if any.
 * @property {Record<Slot, string>} shown  What is printed in each cell that is not bare.
 * @property {{size: number, lower: number}} digit  In cells.
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {Layout} layout
 * @property {Cell} corner  The point at the top left of the drawing.
 * @property {boolean} walled  Whether black walls or blocks must show against a shading.
 * @property {Slot[]} open  Those that take a mark.
 * @property {Choice[]} marks  To start with.
 * @property {string} veiled  The Secrets.
 */
/** @typedef {Step & {needs: number[]}} Lesson  With the earlier ones that it rests on. */
/** @typedef {{solution: Record<Slot, number>, lessons: Lesson[]}} Secrets */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} shape
 * @property {string} style
 * @property {string} summary
 * @property {string} value  What its number is called; empty if it takes none.
 * @property {boolean} required
 * @property {boolean} several
 * @property {number[]} options
 * @property {string} icon
 */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} author
 * @property {{name: string, title: string, laidOut: boolean}} kind
 * @property {{name: string, title: string}[]} kinds
 * @property {Layout} layout
 * @property {Cell} size
 * @property {Record<Slot, number>} numbers
 * @property {boolean} numbered  Whether its rules read any.
 * @property {number} largest
 * @property {{typed: string, name: string}[]} signs
 * @property {string[]} rules
 * @property {{name: string, summary: string}[]} offered
 * @property {string[]} words
 * @property {Record<string, string>} constants
 * @property {number[][] | null} regions
 * @property {string} painting  The shape of its regions; empty if no rule reads any.
 * @property {Clue[]} clues
 * @property {(Cell | null)[]} beside  For each clue, its place if that is outside the grid.
 * @property {Tool[]} tools
 * @property {Record<string, string>} links
 * @property {number} margin  Round the grid, in cells.
 * @property {string} svg
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} reason
 * @property {string[]} details
 * @property {Cell[]} cells
 * @property {Choice[]} placed
 * @property {Choice[]} removed
 */

/**
 * @typedef {object} Found
 * @property {string} status
 * @property {string} error
 * @property {string[]} warnings
 * @property {boolean} done
 * @property {string | null} upTo
 * @property {Record<Slot, number[]>} candidates
 * @property {Record<Slot, number[]>} undecided
 * @property {Cell[]} conflict
 * @property {Clue[]} conflictClues
 * @property {boolean} minimal  Whether the conflict is.
 * @property {{cell: Cell, values: number[]}[]} repairs
 * @property {Clue[]} repairClues
 * @property {string} reason
 * @property {{cells: Cell[], clues: Clue[]} | null} spare
 * @property {{name: string | null, score: number, hardest: string | null} | null} grade
 * @property {{steps: Step[], stopped: string | null, start: Choice[], gone: Choice[][]} | null} path
 * @property {Clue | null} selected
 * @property {{possible: number[], undecided: number[], tried_to: number | null} | null} choices
 */

/**
 * @typedef {object} News
 * @property {number} heard  How many of this page's requests it takes into account.
 * @property {string} file
 * @property {boolean} unsaved
 * @property {boolean} outdated
 * @property {string[]} warnings  About the file and its draft.
 * @property {[number, number]} history
 * @property {boolean} finishing
 * @property {Found} found
 * @property {Sheet} [sheet]
 * @property {Cell | null} [cursor]
 * @property {string} [notice]
 * @property {boolean} [lasting]  Whether the notice stays until the puzzle changes.
 * @property {string} [refusal]
 * @property {string} [refused]  The pasted text that it is about.
 * @property {string} [objection]
 * @property {string} [name]  The one that the objection is to.
 */

export {};
