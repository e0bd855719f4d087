// Plays scripted games with the web SDK. Usage: node sdk_players.mjs SDK_FILE WHITE_URL BLACK_URL
// Each line of input is a JSON list of games. It prints a line when they have all been played.
import assert from "node:assert/strict";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [sdk, ...urls] = process.argv.slice(2);
const { Boardhall } = await import(pathToFileURL(sdk));
const timeControl = { initial: "3600s", increment: "2s" };

/** Moves when the watch shows this seat's turn. After the last move, White resigns. */
async function playSeat(client, updates, { moves, position }) {
  const seen = [];
  let answered = -1;
  for await (const { events, match } of updates) {
    seen.push(...events.filter((event) => event.moved).map((event) => event.moved.text));
    if (match?.outcome) {
      assert.deepEqual({ moves: seen, position: match.position }, { moves, position });
      return;
    }
    if (!match?.legalMoves.length || match.turn === answered) continue;
    answered = match.turn;
    const [matchId, text] = [match.id, moves[match.turn]];
    if (text) await client.makeMove({ matchId, move: { text }, expectedTurn: match.turn });
    else await client.resign({ matchId });
  }
  throw new Error("the watch ended before the match");
}

async function playMatch(game) {
  const [white, black] = await Promise.all(urls.map((url) => Boardhall.guest({ url })));
  const match = await white.createMatch({ game: "chess", fixedSeats: true, timeControl });
  // With `afterVersion`, a watch that starts after the first move still gets that move.
  const play = (client, { id, version }) =>
    playSeat(client, client.watchMatch({ matchId: id, afterVersion: version }), game);
  const joined = black.joinMatch({ inviteCode: match.inviteCode });
  await Promise.all([play(white, match), joined.then((started) => play(black, started))]);
  white.close();
  black.close();
}

for await (const line of createInterface({ input: process.stdin })) {
  for (const game of JSON.parse(line)) await playMatch(game);
  process.stdout.write("played\n");
}
