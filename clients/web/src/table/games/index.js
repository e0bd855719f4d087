// Written by scripts/generate from proto/boardhall/v1. Do not edit.

import { chess } from "./chess.js";
import { draughts } from "./draughts.js";
import { backgammon } from "./backgammon.js";
import { dominoes } from "./dominoes.js";
import { tictactoe } from "./tictactoe.js";

export const GAMES = new Map([
  ["chess", chess],
  ["draughts", draughts],
  ["backgammon", backgammon],
  ["dominoes", dominoes],
  ["tictactoe", tictactoe],
]);
