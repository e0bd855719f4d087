// Compact play: the server sends what play has changed, and the SDK makes the match whole.
import { PROGRESS_FIELDS } from "./routes.js";

/** @import { Match, MatchProgress, WatchMatchResponse } from "../api.js" */

/** How many milliseconds a move waits for its update, before it asks for a whole answer. */
const WAIT_FOR_A_LATE_UPDATE = 250;

/**
 * The whole match of one compact subscription. It is kept up to date as frames arrive, whether or
 * not anyone reads the watch.
 */
export class WatchedMatch {
  /** @type {Match | undefined} Callers get only copies of it. */
  #match;
  /** @type {Set<() => void>} Each is called when a match comes, and when the subscription ends. */
  #listeners = new Set();

  /** The match's id, from the first whole match until the subscription ends. */
  get id() {
    return this.#match?.id;
  }

  /**
   * The update with a `match` in place of its `progress`.
   * @param {WatchMatchResponse} update
   * @returns {WatchMatchResponse}
   */
  makeWhole({ progress, ...update }) {
    if (progress && this.#match) update.match = withProgress(this.#match, progress);
    if (update.match) {
      this.#keep(update.match);
      update.match = copy(update.match);
    }
    return update;
  }

  end() {
    this.#keep(undefined);
  }

  /**
   * The whole match as a move left it, or nothing if the watch does not bring that soon.
   * @param {() => Promise<Match>} move Sends the move.
   */
  async after(move) {
    /** @type {(Match | undefined)[]} */
    const seen = [];
    const note = () => seen.push(this.#match);
    this.#listeners.add(note);
    try {
      const answer = await move();
      // A retry over HTTP is answered whole, and only a whole match names its game.
      if (answer.game) return answer;
      await this.#waitFor(answer.version);
      const match = seen.find((match) => match?.version === answer.version);
      return match && copy(match);
    } finally {
      this.#listeners.delete(note);
    }
  }

  /** @param {Match | undefined} match */
  #keep(match) {
    this.#match = match;
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {number} version
   * @returns {Promise<void>}
   */
  #waitFor(version) {
    return new Promise((resolve) => {
      const stop = () => {
        clearTimeout(timer);
        this.#listeners.delete(check);
        resolve();
      };
      const check = () => {
        if (!this.#match || this.#match.version >= version) stop();
      };
      const timer = setTimeout(stop, WAIT_FOR_A_LATE_UPDATE);
      this.#listeners.add(check);
      check();
    });
  }
}

/**
 * @param {Match} match
 * @param {MatchProgress} progress
 * @returns {Match}
 */
function withProgress(match, { clocks, ...fields }) {
  // A field that `progress` leaves out must lose its old value too.
  const cleared = Object.fromEntries(PROGRESS_FIELDS.map((name) => [name, undefined]));
  const seats = match.seats.map((seat, index) => ({ ...seat, clock: clocks[index] }));
  return { ...match, ...cleared, ...fields, seats };
}

/**
 * A deep copy, without the fields that are undefined. React Native has no `structuredClone`.
 * @param {Match} match
 * @returns {Match}
 */
function copy(match) {
  return JSON.parse(JSON.stringify(match));
}
