/** Builds `../assets` from the sources and the locked packages. With `--check`, fails if what is there differs. */

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const ASSETS = join("..", "assets");
const FONTS = {
  "sans.woff2": "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  "mono.woff2": "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2",
  "serif.woff2": "@fontsource-variable/stix-two-text/files/stix-two-text-latin-wght-normal.woff2",
  "serif-italic.woff2": "@fontsource-variable/stix-two-text/files/stix-two-text-latin-wght-italic.woff2",
  "math.woff2": "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
};

const { outputFiles, metafile } = await build({
  entryPoints: [
    { in: "src/main.ts", out: "site" },
    { in: "src/editor/index.ts", out: "editor" },
    { in: "styles/site.css", out: "site" },
  ],
  outdir: ASSETS,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  banner: { js: "/* Built by web/build.ts. Licences: NOTICES.txt */", css: "/* Built by web/build.ts. */" },
  external: ["*.woff2"],
  plugins: [
    {
      name: "editor-apart",
      setup: (plugin) => plugin.onResolve({ filter: /^#editor$/ }, () => ({ path: "./editor.js", external: true })),
    },
  ],
  metafile: true,
  write: false,
});

/** The name, version and licence of each package that some file comes from. */
function notices(files: string[]): string {
  const folders = files.flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notice = (folder: string) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    if (!file) throw new Error(`${name} has no licence file`);
    return `${name} ${version} (${license})\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
  };
  const head = "The scripts and fonts in this folder include the following works.\n";
  return [head, ...[...new Set(folders)].sort().map(notice)].join(`\n${"-".repeat(79)}\n`);
}

const fonts = Object.entries(FONTS).map(([name, file]) => [name, `node_modules/${file}`] as const);
const assets = new Map<string, Uint8Array>([
  ...outputFiles.map((file) => [basename(file.path), file.contents] as const),
  ...fonts.map(([name, file]) => [name, readFileSync(file)] as const),
  ["icon.svg", readFileSync("styles/icon.svg")],
  ["NOTICES.txt", Buffer.from(notices([...Object.keys(metafile.inputs), ...fonts.map(([, file]) => file)]))],
]);

mkdirSync(ASSETS, { recursive: true });
for (const [name, bytes] of assets) {
  const path = join(ASSETS, name);
  if (existsSync(path) && readFileSync(path).equals(bytes)) continue;
  if (process.argv.includes("--check")) {
    console.error(`assets/${name} does not match the sources and the lock file: run \`npm run build\``);
    process.exitCode = 1;
  } else {
    writeFileSync(path, bytes);
  }
}
