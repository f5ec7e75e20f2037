// Beside the list: search, one's own cards, statistics, test play and sharing.
import { Checker, checker, Fault } from "./checker.js";
import * as deck from "./deck.js";
import { refresh as refreshEvent } from "./event.js";
import { keep, kept } from "./keep.js";
import {
  blockOf,
  button,
  byId,
  copied,
  download,
  el,
  fill,
  inBase64,
  into,
  onFiles,
  paragraph,
  print,
} from "./parts.js";
import { say } from "./words.js";

/** @typedef {{key: string, game: string, ref: string, name: string, about: string, text: string}} Hit */
/** @typedef {{name: string, data: string, game: string}} Sheet */

const query = byId("query", HTMLInputElement);
/** @type {Sheet[]} */
let sheets = [];
/** A goldfish has a Python of its own, so that the list is still checked meanwhile. @type {Checker | null} */
let player = null;
/** @type {(() => void)[]} */
let counters = [];
let played = "";
let searched = "";
let isSearching = false;

/** @param {string} place @param {string} call */
const showIn = (place, call, args = {}) =>
  into(byId(place), async () => (await checker.ask(call, { ...deck.current(), ...args })).map(blockOf));

/** @param {Hit} hit */
function hitItem({ key, game, ref, name, about, text }) {
  const count = el("span", { className: "count" });
  const [less, more] = [false, true].map((adding) => {
    const tap = button(adding ? "+" : "−", () => deck.rewrite("deck.change", { ref, game, adding }), "round");
    tap.ariaLabel = `${say(adding ? "add" : "remove")}: ${name}`;
    return tap;
  });
  counters.push(() => {
    const copies = deck.checked?.counts[key] ?? 0;
    count.textContent = String(copies);
    if (less) less.disabled = !copies;
  });
  const words = el("div", {}, el("b", {}, name), paragraph(about, "quiet"), text && paragraph(text, "quiet"));
  return el("li", {}, words, el("div", { className: "stepper" }, less, count, more));
}

const wanted = () =>
  JSON.stringify([query.value, deck.current().terms, deck.checked?.rules, say("add"), sheets.length]);

async function search() {
  if (isSearching) return;
  isSearching = true;
  while (searched !== wanted()) {
    searched = wanted();
    await into(byId("found"), async () => {
      /** @type {{summary: string, cards: Hit[]}} */
      let found = { summary: "", cards: [] };
      try {
        if (query.value.trim()) found = await checker.ask("deck.search", { ...deck.current(), query: query.value });
      } finally {
        counters = [];
        fill(byId("hits"), ...found.cards.map(hitItem));
      }
      return [found.summary];
    });
  }
  isSearching = false;
  for (const count of counters) count();
}

function showStats() {
  if (byId("stats").hidden) return;
  if (deck.checked) showIn("stats", "deck.stats");
  else fill(byId("stats"), paragraph(say("needs-a-list"), "quiet"));
}

/** @param {Checker} python */
export async function loadSheets(python) {
  sheets = await kept("sheets", sheets);
  byId("forget-sheets").hidden = !sheets.length;
  await into(byId("loaded"), async () => {
    const said = await Promise.all(sheets.map((sheet) => python.ask("front.load_sheet", sheet)));
    return said.map((text) => paragraph(text, "done"));
  });
}

async function goldfish() {
  const [run, stop, progress] = [byId("run"), byId("stop"), byId("progress", HTMLProgressElement)];
  [run.hidden, stop.hidden, progress.hidden] = [true, false, false];
  stop.focus();
  progress.removeAttribute("value");
  fill(byId("goldfish"));
  byId("outdated").hidden = true;
  const args = { ...deck.current(), games: Number(byId("games", HTMLSelectElement).value) };
  played = args.text;
  await into(byId("goldfish"), async () => {
    const python = player ?? new Checker();
    const isNew = python !== player;
    player = python;
    if (isNew) await Promise.all(sheets.map((sheet) => python.ask("front.load_sheet", sheet)));
    return (
      await python.ask("deck.goldfish", args, (done, total) => Object.assign(progress, { max: total, value: done }))
    ).map(blockOf);
  });
  const hadFocus = document.activeElement === stop;
  [run.hidden, stop.hidden, progress.hidden] = [false, true, true];
  if (hadFocus) run.focus();
}

function stopGoldfish() {
  player?.stop([say("stopped")]);
  player = null;
}

query.oninput = search;
addEventListener("checked", () => {
  search();
  showStats();
  for (const id of ["dealt", "odds", "shared"]) fill(byId(id));
  byId("outdated").hidden = !played || played === deck.current().text;
});
byId("stats").addEventListener("shown", showStats);
byId("deal").onclick = () => showIn("dealt", "deck.deal");
byId("ask-odds").onsubmit = (event) => {
  event.preventDefault();
  showIn("odds", "deck.odds", { want: new FormData(byId("ask-odds", HTMLFormElement)).get("want") });
};
byId("run").onclick = goldfish;
byId("stop").onclick = stopGoldfish;

onFiles("sheet", ([file]) =>
  into(byId("loaded"), async () => {
    if (!file) return [];
    const sheet = { name: file.name, data: await inBase64(file), game: byId("sheet-game", HTMLSelectElement).value };
    const said = await checker.ask("front.load_sheet", sheet);
    sheets = [...sheets, sheet];
    await keep("sheets", sheets);
    byId("forget-sheets").hidden = false;
    stopGoldfish();
    await Promise.all([deck.refresh(), refreshEvent()]);
    return [paragraph(said, "done")];
  }),
);
byId("forget-sheets").onclick = () => keep("sheets", []).then(() => location.reload());

/** @param {string} id @param {() => Promise<import("./parts.js").Child[] | undefined>} work */
function onShare(id, work) {
  byId(id).onclick = () =>
    into(byId("shared"), () => (deck.checked ? work() : Promise.reject(new Fault([say("needs-a-list")]))));
}
onShare("copy-list", async () => copied(await checker.ask("deck.clean", deck.current()), say("list")));
onShare("copy-link", async () => {
  const fragment = await checker.ask("deck.link", deck.current());
  return copied(`${location.origin}${location.pathname}#d=${fragment}`, say("link"));
});
onShare("print-sheet", async () => void (await print(checker.ask("deck.sheet", deck.current()))));
onShare("deck-json", async () => void download("verdict.json", JSON.stringify(deck.checked?.json)));
