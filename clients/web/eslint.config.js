// Lints the JavaScript of the whole repository. `npm run lint` runs it from the root, so the paths
// here start at the root.
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

/** The files of release 0.1.0, which are not linted. Never add to this list. */
const RELEASED = [
  "clients/web/src/client/boardhall.js",
  "clients/web/src/client/connection.js",
  "clients/web/src/client/credentials.js",
  "clients/web/src/client/dispatcher.js",
  "clients/web/src/client/errors.js",
  "clients/web/src/client/methods.js",
  "clients/web/src/client/rest.js",
  "clients/web/src/client/routes.js",
  "clients/web/src/client/socket.js",
  "clients/web/src/client/waiting.js",
  "clients/web/src/index.js",
  "clients/web/src/table/board.js",
  "clients/web/src/table/clock.js",
  "clients/web/src/table/controls.js",
  "clients/web/src/table/drag.js",
  "clients/web/src/table/element.js",
  "clients/web/src/table/feed.js",
  "clients/web/src/table/game.js",
  "clients/web/src/table/games/backgammon-board.js",
  "clients/web/src/table/games/backgammon.js",
  "clients/web/src/table/games/chess.js",
  "clients/web/src/table/games/chessmen.js",
  "clients/web/src/table/games/domino-chain.js",
  "clients/web/src/table/games/dominoes.js",
  "clients/web/src/table/games/draughts.js",
  "clients/web/src/table/games/index.js",
  "clients/web/src/table/games/shapes.js",
  "clients/web/src/table/games/squares.js",
  "clients/web/src/table/games/tictactoe.js",
  "clients/web/src/table/index.js",
  "clients/web/src/table/layout.js",
  "clients/web/src/table/markup.js",
  "clients/web/src/table/seats.js",
  "clients/web/src/table/status.js",
  "clients/web/src/table/styles/art.js",
  "clients/web/src/table/styles/furniture.js",
  "clients/web/src/table/styles/theme.js",
  "clients/web/src/table/turn.js",
  "clients/web/src/table/words.js",
  "server/boardhall_server/site/lobby/dom.js",
  "server/boardhall_server/site/lobby/leaderboard.js",
  "server/boardhall_server/site/lobby/listing.js",
  "server/boardhall_server/site/lobby/main.js",
  "server/boardhall_server/site/lobby/match.js",
  "server/boardhall_server/site/lobby/memory.js",
  "server/boardhall_server/site/lobby/profile.js",
  "server/boardhall_server/site/lobby/queue.js",
  "server/boardhall_server/site/lobby/review.js",
  "server/boardhall_server/site/lobby/settings.js",
  "server/boardhall_server/site/lobby/setup.js",
  "server/boardhall_server/site/lobby/wording.js",
  "server/boardhall_server/site/reference/start.js",
  "tests/web/prelude.mjs",
];
const NOT_SOURCE = ["**/.*/", "build/", "dist/", "server/boardhall_server/site/bundles/"];
const FOR_BROWSERS = ["clients/web/src/**", "server/**"];

export default defineConfig(
  globalIgnores([...RELEASED, ...NOT_SOURCE]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: FOR_BROWSERS, languageOptions: { globals: globals.browser } },
  { ignores: FOR_BROWSERS, languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["**/*.cjs"], languageOptions: { globals: globals.node } },
);
