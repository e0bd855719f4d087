// Plays scripted games against server.js. Usage: node players.js PORT AT_ONCE
// Each line of input is a JSON list of games. It prints a line when they have all been played.
import process from "node:process";
import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";

const [port, atOnce] = process.argv.slice(2);
const client = new Client(`http://127.0.0.1:${port}`);

/** Moves when the room's state says that it is this seat's turn, until the match is over. */
function playSeat(room, seat, { moves, position }) {
  return new Promise((resolve, reject) => {
    const seen = [];
    let answered = -1;
    const look = ({ status, turn, fen, lastMove }) => {
      if (turn > 0) seen[turn - 1] = lastMove;
      if (status === "finished") {
        const sawAll = seen.join() === moves.join() && fen.split(" ")[0] === position.split(" ")[0];
        if (sawAll) resolve();
        else reject(new Error(`seat ${seat} was sent ${seen}, and ended at ${fen}`));
      } else if (status === "active" && turn % 2 === seat && turn > answered) {
        answered = turn;
        if (turn < moves.length) room.send("move", { uci: moves[turn], turn });
        else room.send("resign");
      }
    };
    room.onMessage("refused", (reason) => reject(new Error(reason)));
    room.onLeave((code) => reject(new Error(`the room closed with code ${code}`)));
    room.onStateChange(look);
    look(room.state ?? {});
  });
}

async function playMatch(game) {
  const white = await client.create("chess", { initialMs: 3_600_000, incrementMs: 2000 });
  const black = await client.joinById(white.roomId);
  await Promise.all([playSeat(white, 0, game), playSeat(black, 1, game)]);
  await Promise.all([white.leave(), black.leave()]);
}

for await (const line of createInterface({ input: process.stdin })) {
  const waiting = JSON.parse(line).values();
  const work = async () => {
    for (const game of waiting) await playMatch(game);
  };
  await Promise.all(Array.from({ length: Number(atOnce) }, work));
  process.stdout.write("played\n");
}
