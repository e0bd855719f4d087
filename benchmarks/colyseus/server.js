// Timed chess on Colyseus. Usage: node server.js PORT REDIS_URL
import process from "node:process";
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Chess, normalizeMove } from "chessops/chess";
import { makeFen } from "chessops/fen";
import { parseUci } from "chessops/util";
import { Redis } from "ioredis";

const [port, redisUrl] = process.argv.slice(2);
const redis = new Redis(redisUrl, { enableAutoPipelining: true });

const MatchState = schema({
  status: "string",
  result: "string",
  turn: "uint16",
  fen: "string",
  lastMove: "string",
  whiteMs: "uint32",
  blackMs: "uint32",
});
const CLOCKS = ["whiteMs", "blackMs"];
const WINS = ["1-0", "0-1"];

/** One match. Each change is written to Redis before the players see it. */
class ChessRoom extends Room {
  maxClients = 2;
  seats = [];
  position = Chess.default();
  repetitions = new Map();
  saving = false;

  async onCreate({ initialMs, incrementMs }) {
    this.incrementMs = incrementMs;
    this.state = new MatchState();
    this.onMessage("move", (client, message) => this.move(client, message));
    this.onMessage("resign", (client) => this.lose(this.seats.indexOf(client.sessionId)));
    const fen = makeFen(this.position.toSetup());
    await this.commit({ status: "waiting", turn: 0, fen, whiteMs: initialMs, blackMs: initialMs });
  }

  async onJoin(client) {
    if (this.seats.push(client.sessionId) === 2) await this.commit({ status: "active" });
  }

  async move(client, { uci, turn }) {
    const seat = this.state.turn % 2;
    const isOnTurn = this.seats[seat] === client.sessionId && turn === this.state.turn;
    if (this.state.status !== "active" || this.saving || !isOnTurn) {
      return client.send("refused", "not your turn");
    }
    const move = parseUci(String(uci));
    if (!move || !this.position.isLegal(move)) return client.send("refused", "illegal move");
    const left = this.state[CLOCKS[seat]] - (Date.now() - this.turnStart);
    if (left <= 0) return this.lose(seat);

    this.position.play(normalizeMove(this.position, move));
    const fen = makeFen(this.position.toSetup());
    const change = { turn: turn + 1, fen, lastMove: uci, [CLOCKS[seat]]: left + this.incrementMs };
    const result = this.judge(seat, fen);
    return this.commit(result ? { ...change, status: "finished", result } : change);
  }

  /** The result, if the move that this seat has just made ends the match. */
  judge(seat, fen) {
    const key = fen.split(" ", 4).join(" ");
    const times = (this.repetitions.get(key) ?? 0) + 1;
    this.repetitions.set(key, times);
    const outcome = this.position.outcome();
    if (outcome?.winner) return WINS[seat];
    return outcome || times >= 5 || this.position.halfmoves >= 150 ? "1/2-1/2" : undefined;
  }

  async lose(seat) {
    if (this.state.status !== "active" || this.saving) return;
    await this.commit({ status: "finished", result: WINS[1 - seat] });
  }

  /** One command stores the change. The list of changes is enough to rebuild the match. */
  async commit(change) {
    this.saving = true;
    this.flag?.clear();
    await redis.rpush(`match:${this.roomId}`, JSON.stringify(change));
    Object.assign(this.state, change);
    this.saving = false;
    if (this.state.status === "active") {
      const seat = this.state.turn % 2;
      this.turnStart = Date.now();
      this.flag = this.clock.setTimeout(() => this.lose(seat), this.state[CLOCKS[seat]]);
    }
    // Otherwise the move would wait up to 50 ms for the next regular patch.
    this.broadcastPatch();
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("chess", ChessRoom);
await server.listen(Number(port), "127.0.0.1");
process.stdout.write("listening\n");
