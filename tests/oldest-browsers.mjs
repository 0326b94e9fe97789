// Holds every script to the oldest browsers that we support, by MDN's compatibility data. `make lint-scripts` runs it.
//
// It goes by names and not by types: a method counts as too new only if nothing in those browsers has one so named.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

// docs/browsing.md states the same.
const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 111, firefox: 121 };
const FOLDERS = ["hani_catalog", "overrides", "docs"];
/** Methods of Pyodide's objects, which share a name with a newer browser feature. */
const PYODIDE_METHODS = ["destroy"];

const data = JSON.parse(readFileSync(".cache/browsers/node_modules/@mdn/browser-compat-data/data.json", "utf8"));

/** What a name cannot give away. */
const TOO_NEW_SYNTAX = {
  "iterator helpers":
    /\.(?:keys|values|entries|matchAll)\([^()]*\)\s*\.(?:map|filter|find|some|every|reduce|flatMap|forEach)\(/,
  "the v flag": /[(=,] ?\/[^/\n]+\/[dgimsy]*v[dgimsy]*[.,;)]/,
  "regular expression modifiers": /\(\?-?[ims]+:/,
  "import attributes": /from "[^"]+" with \{/,
  "using declarations": /^\s*(?:await )?using \w+ =/m,
};

function isSupported(feature) {
  return Object.entries(OLDEST).every(([browser, oldest]) => {
    const statements = [feature.__compat.support[browser]].flat();
    return statements.some(({ version_added, version_removed, flags, prefix, alternative_name }) => {
      const version = Number.parseFloat(String(version_added).replace("≤", ""));
      return version <= oldest && !version_removed && !flags && !prefix && !alternative_name;
    });
  });
}

/** Whether each name is supported: globals, statics such as "Map.groupBy", and members such as ".union". */
function supportByName() {
  const support = new Map();
  const note = (name, feature) => support.set(name, support.get(name) || isSupported(feature));
  for (const [owner, members] of [...Object.entries(data.javascript.builtins), ...Object.entries(data.api)]) {
    note(owner, members);
    for (const [key, member] of Object.entries(members)) {
      if (!member.__compat) continue;
      const name = key.replace(/_static$/, "");
      note(`${owner}.${name}`, member);
      note(`.${name}`, member);
      if (owner === "Window") note(name, member);
    }
  }
  return support;
}

const support = supportByName();

/** The features in some code that one of the browsers lacks. `ours` are the names that our own scripts define. */
function tooNew(source, ours = new Set()) {
  const code = source.replace(/\/\*.*?\*\/|(?<=^|\s)\/\/[^\n]*/gms, "").replaceAll("...", " ");
  const statics = code.match(/(?<![\w.])[A-Z]\w+\.\w+/g) ?? [];
  const calls = code.match(/(?<!\w)\w+(?=\()|\.\w+(?=\()/g) ?? [];
  const lacking = [...statics, ...calls].filter((name) => support.get(name) === false);
  const found = lacking.filter((name) => !ours.has(name.replace(/^\./, "")));
  const withoutObjectHelpers = code.replace(/\bObject\.\w+\(/g, "(");
  for (const [name, pattern] of Object.entries(TOO_NEW_SYNTAX)) {
    if (pattern.test(withoutObjectHelpers)) found.push(name);
  }
  return [...new Set(found)];
}

function* scriptsIn(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* scriptsIn(path);
    else if (path.endsWith(".js")) yield [path, readFileSync(path, "utf8")];
    else if (path.endsWith(".html"))
      yield [
        path,
        readFileSync(path, "utf8")
          .match(/<script.*?<\/script>/gs)
          ?.join("\n") ?? "",
      ];
  }
}

function definedIn(source) {
  const definitions = source.matchAll(
    /(?:function\*? |const |let |class )(\w+)|^\s*(?:async |static |get )*(\w+)\(.*\) \{$/gm,
  );
  return [...definitions].map((match) => match[1] ?? match[2]);
}

test("newer features are caught", () => {
  const samples = [
    "Map.groupBy(rows, key)",
    "Promise.withResolvers()",
    "Array.fromAsync(rows)",
    "URL.canParse(text)",
    "Uint8Array.fromBase64(text)",
    "new Intl.Segmenter()",
    "new Float16Array(3)",
    "first.union(second)",
    "box.showPopover()",
    "requestIdleCallback(draw)",
    "names.values().map(fold)",
    "text.match(/[a-z]/v)",
  ];
  for (const sample of samples) assert.notDeepEqual(tooNew(sample), [], sample);
});

test("older ones are not", () => {
  assert.deepEqual(tooNew("Object.keys(rows).map(fold).toSorted(); new DecompressionStream(kind); // a.union(b)"), []);
});

test("every script runs in the oldest browsers", () => {
  const scripts = FOLDERS.flatMap((folder) => [...scriptsIn(folder)]);
  assert.ok(scripts.length > 20);
  const ours = new Set([...PYODIDE_METHODS, ...scripts.flatMap(([, source]) => definedIn(source))]);
  const faults = scripts.flatMap(([path, source]) => tooNew(source, ours).map((name) => `${path}: ${name}`));
  assert.deepEqual(faults, []);
});
