// Joins the SDK, the lobby and the console into the few files that the server serves. As separate
// modules they take over 100 requests, and a player who reloads would wait for them on the clock.
//
// `npm run bundle [FOLDER]`. The result is committed, so that installing Boardhall needs no Node.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "rolldown";

const web = import.meta.dirname;
const site = join(web, "../../server/boardhall_server/site");
const folder = process.argv[2] ?? join(site, "bundles");

/** The pages import the SDK from the server, as other sites do, so that there is one copy of it. */
const bundle = (name, cwd, modules) =>
  build({
    cwd,
    input: Object.fromEntries(modules.map((module) => [module, `./${module}.js`])),
    external: /^\/sdk\//,
    makeAbsoluteExternalsRelative: false,
    preserveEntrySignatures: "strict",
    output: {
      dir: join(folder, name),
      chunkFileNames: "shared/[name].js",
      minify: true,
      keepNames: true,
      // During an upgrade a page can get files of two versions, which must agree on these names.
      minifyInternalExports: false,
    },
  });

if (process.argv[2] === undefined) await rm(folder, { recursive: true, force: true });
await bundle("sdk", join(web, "src"), ["index", "table/index", "table/language"]);
await bundle("lobby", join(site, "lobby"), ["main"]);
await bundle("console", join(site, "console"), ["main"]);
