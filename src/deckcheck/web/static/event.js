// The event: its files and settings, its doubts, and its outputs.
import { checker } from "./checker.js";
import { alone, keep, kept } from "./keep.js";
import {
  button,
  byId,
  copied,
  download,
  el,
  faultBox,
  field,
  fill,
  inBase64,
  into,
  lineItem,
  noticed,
  onFiles,
  paragraph,
  print,
} from "./parts.js";
import { showPlayers } from "./players.js";
import { say } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} place @property {string} text @property {string} player @property {import("./parts.js").Line[]} lines
 * @property {string[]} others @property {string[]} names @property {string} proposal @property {string[]} choices
 * @property {string} example
 */
/**
 * @typedef {object} Overview
 * @property {string[]} preamble @property {[string, string, number][]} totals @property {[string, string][]} verdicts
 * @property {import("./players.js").Row[]} entries @property {Question | null} question @property {string[]} outcome
 * @property {string[]} answers @property {boolean} canUndo
 */
/**
 * @typedef {object} View
 * @property {Record<string, string>} files @property {Record<string, string>} options @property {string[]} source
 * @property {boolean} hasRules @property {string[]} notes @property {string[]} faults @property {Overview | null} event
 * @property {boolean} [wouldReplace]
 */

const settings = byId("settings", HTMLFormElement);
const controls = () =>
  [...settings.elements].flatMap((each) =>
    (each instanceof HTMLInputElement || each instanceof HTMLSelectElement) && each.name ? [each] : [],
  );
let isOpen = false;
/** @type {View["options"]} */
let applied = {};

/** The files as this tab last read or wrote them. */
let stored = "{}";
/** Lets the changes begin, once the cards are loaded. */
export let start = () => {};
/** @type {Promise<unknown>} */
let turn = new Promise((resolve) => {
  start = () => resolve(null);
});

/** Takes in what an earlier visit or another tab has kept, and says whether there was any. */
async function catchUp() {
  const files = await kept("event", JSON.parse(stored));
  if (JSON.stringify(files) === stored) return false;
  await checker.ask("event.restore", { files });
  stored = JSON.stringify(files);
  return true;
}

/** One at a time, in this tab and among tabs. @template T @param {() => Promise<T>} work */
function inTurn(work) {
  const done = turn.then(async () => {
    byId("event").ariaBusy = "true";
    try {
      return await alone(work);
    } finally {
      byId("event").ariaBusy = "false";
    }
  });
  turn = done.catch(() => {});
  return done;
}

/** Changes the event, keeps its files, and shows it. @param {string} call */
const change = (call, args = {}) =>
  inTurn(async () => {
    await catchUp();
    /** @type {View} */
    const view = await checker.ask(`event.${call}`, args);
    const files = JSON.stringify(view.files);
    if (files !== stored && (await keep("event", view.files))) stored = files;
    await show(view);
    return view;
  });

/** @param {View} view */
async function show({ files, options, source, hasRules, notes, faults, event }) {
  isOpen = Object.keys(files).length > 0;
  for (const control of controls()) {
    // The others may be half typed.
    if (options[control.name] !== applied[control.name]) control.value = options[control.name] ?? "";
  }
  applied = options;
  fill(byId("source"), source.join(" / "));
  fill(byId("event-faults"), faultBox(faults), ...notes.map((note) => paragraph(note, "note")));
  byId("close-event").hidden = !isOpen;
  byId("sample-event").hidden = Boolean(options.lists);
  byId("drop-roster").hidden = !options.roster;
  byId("drop-rules").hidden = !hasRules;
  byId("results").hidden = !event;
  showLink();
  if (!event) return;
  const totals = event.totals.map(([verdict, word, n]) =>
    el("li", { className: verdict }, el("b", {}, String(n)), ` ${word}`),
  );
  fill(byId("totals"), ...totals);
  fill(byId("preamble"), ...event.preamble.map((line) => paragraph(line)));
  fill(byId("outcome"), ...event.outcome.map((line) => paragraph(line, "note")));
  showQuestion(event);
  const answers = event.answers.map((answer) => {
    const forget = button(say("forget"), () => noticed(() => change("forget", { answer })), "plain stepper");
    return el("li", {}, el("span", {}, answer), forget);
  });
  fill(byId("learnt-list"), ...answers);
  byId("learnt").hidden = !answers.length;
  await showPlayers(event, (label, decision) => change("decide", { label, decision }));
}

/** @param {Overview} event */
function showQuestion({ question, canUndo, totals }) {
  const said = el("div", { role: "alert" });
  const reply = (/** @type {string} */ how, args = {}) =>
    into(said, async () => {
      await change("reply", { how, to: question, ...args });
      byId("doubts-name").focus();
      return undefined;
    });
  const back = canUndo && button(say("back"), () => reply("undo"), "plain");
  if (!question) {
    const isLeft = totals.some(([verdict]) => verdict === "review");
    return fill(byId("question"), paragraph(say(isLeft ? "doubts-left" : "no-doubts"), "quiet"), back, said);
  }
  const boxes = question.names.map(() => el("input", { type: "checkbox" }));
  const but = () => boxes.flatMap((box, at) => (box.checked ? [at] : []));
  const typed = el("input", { placeholder: question.example, required: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    reply("answer", { text: typed.value });
  };
  const isOneLine = !question.names.length;
  return fill(
    byId("question"),
    el("p", {}, el("span", { className: "badge review" }, question.place), " ", question.text),
    isOneLine && el("h3", {}, question.player),
    isOneLine && el("ol", { className: "lines" }, ...question.lines.map(lineItem)),
    ...question.others.map((line) => paragraph(line, "quiet")),
    !isOneLine && paragraph(say("tick-names"), "quiet"),
    ...question.names.map((name, at) => el("label", { className: "tick" }, boxes[at], name)),
    el(
      "div",
      { className: "stack" },
      question.proposal &&
        button(isOneLine ? question.proposal : say("confirm-names"), () => reply("accept", { but: but() }), "main"),
      ...question.choices.map((text, choice) => button(text, () => reply("choose", { choice }))),
    ),
    isOneLine &&
      el("form", { className: "row end", onsubmit }, field(say("or-type"), typed), el("button", {}, say("answer"))),
    said,
    el(
      "div",
      { className: "row" },
      isOneLine && button(say("ignore"), () => reply("ignore"), "plain"),
      question.others.length > 0 && button(say("each-player"), () => reply("split"), "plain"),
      button(say("skip"), () => reply("skip"), "plain"),
      back,
    ),
  );
}

function showLink() {
  if (!byId("invite", HTMLDetailsElement).open) return;
  into(byId("players-link"), async () => {
    const { address, qr } = await checker.ask("event.link", { page: location.origin + location.pathname });
    const said = el("div", { role: "status" });
    const link = el("a", { href: address, target: "_blank" }, say("open-link"));
    const copy = button(say("copy"), () => into(said, () => copied(address, say("link"))));
    return [qr ? qrCode(qr) : paragraph(say("no-qr"), "quiet"), el("div", { className: "row" }, copy, link), said];
  });
}

/** @param {{side: number, path: string}} qr */
function qrCode({ side, path }) {
  const [svg, squares] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const attributes = { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": say("qr"), class: "qr" };
  for (const [name, value] of Object.entries(attributes)) svg?.setAttribute(name, value);
  squares?.setAttribute("d", path);
  return svg && fill(svg, squares);
}

/** @param {File[]} files */
const take = (files, purpose = "") =>
  noticed(async () => {
    const read = await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]));
    const args = { files: Object.fromEntries(read), purpose };
    const { wouldReplace } = await change("take", args);
    if (wouldReplace && confirm(say("really-replace"))) await change("take", { ...args, may_replace: true });
  });

/** Shows the event anew, as after a change of language or of cards. */
export async function refresh() {
  if (isOpen) await change("view");
}

export const follow = () => inTurn(async () => (await catchUp()) && show(await checker.ask("event.view")));

for (const id of ["close-event", "drop-roster", "drop-rules"]) byId(id).hidden = true;
addEventListener("focus", () => follow().catch(() => {})); // the next change tells of any failure
onFiles("event-files", take);
onFiles("roster", (files) => take(files, "roster"));
byId("event").ondragover = (event) => event.preventDefault();
byId("event").ondrop = (event) => {
  event.preventDefault();
  take([...(event.dataTransfer?.files ?? [])]);
};
// A setting counts as soon as its field is left, so that no verdict is shown beside a ban that it ignores.
for (const control of controls()) {
  control.onchange = () => {
    const value = control.type === "number" ? Number(control.value) : control.value.trim();
    noticed(() => change("set", { options: { [control.name]: value } }));
  };
}
settings.onsubmit = (event) => {
  event.preventDefault();
  byId("results").scrollIntoView({ block: "start" });
};
byId("invite").ontoggle = showLink;
byId("sample-event").onclick = () => noticed(() => change("sample"));
for (const key of ["roster", "rules"]) byId(`drop-${key}`).onclick = () => noticed(() => change("drop", { key }));
byId("close-event").onclick = () => confirm(say("really-close")) && noticed(() => change("restore", { files: {} }));
byId("print-sheets").onclick = () => noticed(() => print(checker.ask("event.sheets")));
byId("download-event").onclick = () => noticed(async () => download("cup.toml", await checker.ask("event.event_file")));
byId("download-public").onclick = () =>
  noticed(async () => {
    const names = byId("public-names", HTMLInputElement).checked;
    download("index.html", await checker.ask("event.public_page", { names }));
  });
byId("download-all").onclick = () =>
  noticed(async () =>
    download(
      "event.zip",
      Uint8Array.from(atob(await checker.ask("event.everything")), (char) => char.charCodeAt(0)),
    ),
  );
