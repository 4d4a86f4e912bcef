// What the server sends, as sheet.py and studio.py write it.

/** @typedef {[number, number]} Cell  Row and column, from 1. */
/** @typedef {[Cell, number]} Entry */
/** @typedef {{rule: string, cells: Cell[], values: number[]}} Clue */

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
 * @property {{name: string, title: string}} kind
 * @property {{name: string, title: string}[]} kinds
 * @property {boolean} fills
 * @property {string[]} states
 * @property {boolean} stars
 * @property {[number, number]} size
 * @property {number[][]} grid
 * @property {string} alphabet
 * @property {number} largest
 * @property {{size: number, baseline: number}} digit  In cells.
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
 * @property {string} svg
 */

/**
 * @typedef {object} Step
 * @property {string} technique
 * @property {string} reason
 * @property {string[]} details
 * @property {Cell[]} cells
 * @property {Entry[]} placed
 * @property {Entry[]} removed
 */

/**
 * @typedef {object} Found
 * @property {string} status
 * @property {string} error
 * @property {string[]} warnings
 * @property {boolean} done
 * @property {string | null} upTo
 * @property {number[][][]} candidates
 * @property {number[][][]} undecided
 * @property {Cell[]} conflict
 * @property {Clue[]} conflictClues
 * @property {boolean} minimal  Whether the conflict is.
 * @property {{cell: Cell, values: number[]}[]} repairs
 * @property {Clue[]} repairClues
 * @property {string} reason
 * @property {{cells: Cell[], clues: Clue[]} | null} spare
 * @property {{name: string | null, score: number, hardest: string | null} | null} grade
 * @property {{steps: Step[], stopped: string | null} | null} path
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
 * @property {string} [objection]
 * @property {string} [name]  The one that the objection is to.
 */

export {};
