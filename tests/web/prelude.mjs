// What the SDK's tests have in common.
import { Boardhall } from "../../clients/web/src/index.js";

/** Two guests in a match that has started. `a` is to act, and only it gets `options`. */
export async function start(url, options = {}, settings = { game: "chess" }) {
  const a = await Boardhall.guest({ url, ...options });
  const b = await Boardhall.guest({ url });
  const { id, inviteCode } = await a.createMatch({ ...settings, fixedSeats: true });
  await b.joinMatch({ inviteCode });
  return { a, b, matchId: id };
}

/** Plays a seat to the end of the match. Returns the events that it saw and the moves it made. */
export async function play(client, matchId) {
  const events = [];
  const moves = [];
  let answered = -1;
  for await (const update of client.watchMatch({ matchId, afterVersion: 0 })) {
    events.push(...update.events);
    const { match } = update;
    if (match?.outcome) return { events, moves, seat: match.yourSeat };
    if (update.reset || update.events.some((event) => event.roundStarted)) answered = -1;
    if (!match?.legalMoves.length || match.turn === answered) continue;
    answered = match.turn;
    const choices = match.legalMoves.filter((text) => !/double|concede/.test(text));
    const text = choices[(match.turn * 7) % choices.length];
    // Without `expectedTurn`, only the request id keeps a retry from being played again.
    await client.makeMove({ matchId, move: { text } });
    moves.push(text);
  }
}

/** The next update that passes `test`. */
export async function until(updates, test) {
  for (;;) {
    const { value, done } = await updates.next();
    if (done) throw new Error("the watch ended");
    if (test(value)) return value;
  }
}

/** Returns once `condition` holds. It uses no timer, as a test may have stopped them. */
export async function eventually(condition) {
  while (!condition()) await new Promise(setImmediate);
}

/** How a promise fails. */
export async function failure(promise) {
  try {
    await promise;
  } catch ({ name, reason, message, metadata }) {
    return { name, reason, message, metadata };
  }
  throw new Error("it succeeded");
}

/** A real WebSocket that records its frames, and hears nothing once `deaf` is set on it. */
export function socketSpy() {
  const sockets = [];
  const sent = [];
  const received = [];
  class Spy extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
      this.addEventListener("message", (event) => {
        const frame = JSON.parse(event.data);
        const isHeld = this.held && frame.matchUpdate;
        if (isHeld) this.held.push(event.data);
        if (isHeld || this.deaf) event.stopImmediatePropagation();
        else received.push(frame);
      });
    }

    holdUpdates() {
      this.held = [];
    }

    releaseUpdates() {
      const { held } = this;
      this.held = undefined;
      for (const data of held) this.dispatchEvent(new MessageEvent("message", { data }));
    }

    send(text) {
      sent.push(JSON.parse(text));
      super.send(text);
    }
  }
  return { WebSocket: Spy, sockets, sent, received };
}

/** All that an async iterable yields. */
export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}
