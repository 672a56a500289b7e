// Joins the page's modules into ui/bundle.js, and each feature's into a bundle.js in its folder.
// With --check it writes nothing, and fails if a bundle is out of date.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const features = readdirSync("ui").filter((folder) => existsSync(`ui/${folder}/scripts/main.js`));
const MADE = "// Made by `npm run bundle`.";
const bundles = [
  {
    entryPoints: ["ui/static/main.js"],
    outfile: "ui/bundle.js",
    format: "esm",
    banner: { js: `${MADE} It includes noble-hashes: see LICENSE.` },
  },
  // The server appends these to the first, so each keeps its names to itself.
  ...features.map((name) => ({
    entryPoints: [`ui/${name}/scripts/main.js`],
    outfile: `ui/${name}/bundle.js`,
    format: "iife",
  })),
];

for (const bundle of bundles) {
  const [{ text }] = buildSync({
    banner: { js: MADE },
    ...bundle,
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
  }).outputFiles;
  if (!process.argv.includes("--check")) writeFileSync(bundle.outfile, text);
  else if (readFileSync(bundle.outfile, "utf8") !== text) {
    console.error(`${bundle.outfile} is out of date. Run: npm run bundle`);
    process.exitCode = 1;
  }
}
