// The list, its verdict, and the doubts that a tap mends.
import { checker, Fault } from "./checker.js";
import { remember, remembered } from "./keep.js";
import { button, byId, el, faultBox, faultLines, fill, lineItem, noticed, paragraph, problemItem } from "./parts.js";
import { config, say, showHints } from "./words.js";

/** @typedef {{game?: string, rules?: string, name?: string, ban?: string[], max_copies?: number, strict?: boolean}} Terms */
/** @typedef {import("./parts.js").Problem & {proposal: string, candidates: {name: string, about: string}[]}} Doubt */
/** @typedef {{would_be: string, rows: {card: string, origin: string}[], notes: string[], others: string[]}} Proposed */
/**
 * @typedef {object} Checked
 * @property {string} verdict @property {string} word @property {string} facts @property {string} rules
 * @property {string} code @property {Doubt[]} problems @property {import("./parts.js").Line[]} lines
 * @property {Record<string, number>} counts @property {string} game @property {unknown} json
 * @property {Proposed | null} proposed
 */

const list = byId("list", HTMLTextAreaElement);
const game = byId("game", HTMLSelectElement);
/** @type {Terms} */
let terms = remembered("terms", {});
/** @type {{text: string, terms: Terms}[]} */
const earlier = remembered("earlier", []);
const MOST_UNDONE = 20;
let isTyping = false;
let isStarted = false;
let isChecking = false;

/** @type {Checked | null} */
export let checked = null;

/** What each call about the deck is given. */
export const current = () => ({ text: list.value, terms });

function addUndoStep() {
  earlier.push(current());
  earlier.splice(0, earlier.length - MOST_UNDONE);
  remember("earlier", earlier);
}

/** @param {string} text */
function put(text, newTerms = terms, isUndoable = true) {
  if (isUndoable) addUndoStep();
  isTyping = false;
  list.value = text;
  terms = newTerms;
  remember("terms", terms);
  return changed();
}

/** Asks Python for a new text. Taps take turns, so that each changes what the last one left. */
let turn = Promise.resolve();
/** @param {string} call @param {object} args */
export function rewrite(call, args) {
  const work = async () => {
    const before = current();
    const text = await checker.ask(call, { ...before, ...args });
    if (list.value === before.text) await put(text);
  };
  turn = turn.then(() => noticed(work));
}

async function changed() {
  remember("list", list.value);
  byId("undo").hidden = !earlier.length;
  byId("empty").hidden = !list.value;
  byId("sample").hidden = Boolean(list.value);
  if (!isStarted || isChecking) return;
  isChecking = true;
  // One check at a time, so that fast typing queues nothing.
  for (let asked = ""; asked !== JSON.stringify(current()); ) {
    asked = JSON.stringify(current());
    await check();
  }
  isChecking = false;
  dispatchEvent(new Event("checked"));
}

async function check() {
  const asked = current();
  /** @type {string[]} */
  let faults = [];
  try {
    if (asked.text.length > config.limits.deck) throw new Fault([say("too-large")]);
    checked = asked.text.trim() ? await checker.ask("deck.check", asked) : null;
  } catch (error) {
    checked = null;
    faults = faultLines(error);
  }
  showHints(checked?.game || game.value);
  const verdict = byId("verdict");
  verdict.removeAttribute("data-say");
  verdict.className = `verdict ${checked?.verdict ?? ""}`;
  if (checked) fill(verdict, el("b", {}, checked.word), " ", el("span", {}, checked.facts));
  else fill(verdict, say(faults.length ? "not-checked" : "ready"));
  byId("proposed").hidden = !checked?.proposed;
  fill(byId("proposed"), ...(checked?.proposed ? proposedParts(checked.proposed, asked.text) : []));
  const problems = checked?.problems.map((each, at) => doubtItem(each, at, asked.text)) ?? [];
  fill(byId("problems"), faults.length > 0 && el("li", {}, faultBox(faults)), ...problems);
  fill(byId("lines"), ...(checked?.lines.map(lineItem) ?? []));
  fill(byId("small-print"), ...[checked?.rules, checked?.code].map((text) => text && paragraph(text)));
  byId("echo").className = checked ? verdict.className : "unseen";
  fill(byId("echo"), ...verdict.cloneNode(true).childNodes);
  byId("reading").hidden = !checked?.lines.length;
}

/** A tap counts only for the list that it was offered for. @param {string} text @param {string} call @param {object} args */
function onTap(text, call, args) {
  return () => {
    if (list.value !== text) return;
    rewrite(call, args);
    byId("verdict").focus({ preventScroll: true });
  };
}

/** @param {Proposed} proposed @param {string} text the list that it was made for */
function proposedParts({ would_be, rows, notes, others }, text) {
  const take = (/** @type {number} */ proposal) => onTap(text, "deck.take", { proposal });
  return [
    paragraph(would_be),
    el("ul", {}, ...rows.map(({ card, origin }) => el("li", {}, el("b", {}, card), " ", el("small", {}, origin)))),
    ...notes.map((note) => paragraph(note)),
    button(say("take"), take(0), "main"),
    ...others.flatMap((other, at) => [paragraph(other), button(say("take-other"), take(at + 1), "plain")]),
  ];
}

/** @param {Doubt} doubt @param {number} problem @param {string} text the list that it was found in */
function doubtItem(doubt, problem, text) {
  const mend = (/** @type {number | null} */ candidate) => onTap(text, "deck.mend", { problem, candidate });
  const taps = [
    doubt.proposal && button(say("mend"), mend(null), "main"),
    ...doubt.candidates.map(({ name, about }, at) =>
      fill(button(name, mend(at), "candidate"), name, about && el("small", {}, about)),
    ),
  ].filter(Boolean);
  return problemItem(
    doubt,
    doubt.proposal && paragraph(doubt.proposal),
    taps.length > 0 && el("div", { className: "row" }, ...taps),
  );
}

export async function refresh() {
  game.value = terms.game ?? "";
  const checking = changed();
  const words = await checker.ask("front.rules", { terms }).catch((fault) => fault.message);
  fill(byId("terms-text"), words);
  byId("terms").hidden = !words;
  byId("drop-terms").hidden = Object.keys(terms).every((key) => key === "game");
  await checking;
}

export function start() {
  isStarted = true;
  return refresh();
}

/** A link with only house rules leaves the list as it is. @param {string} fragment */
export async function openLink(fragment) {
  const found = await checker.ask("front.open_link", { fragment: fragment.slice(0, config.limits.link + 1) });
  await put(found.deck || list.value, found.terms);
  await refresh();
}

/** @param {string} text @param {Terms} newTerms */
function reset(text, newTerms, isUndoable = true) {
  put(text, newTerms, isUndoable);
  return noticed(() => isStarted && refresh());
}

list.value ||= remembered("list", "");
remember("terms", terms);
// A spell of typing is one step, so that undoing it leaves the taps before it.
list.onbeforeinput = () => {
  if (!isTyping && earlier.length) addUndoStep();
  isTyping = true;
};
list.oninput = changed;
byId("verdict").tabIndex = -1;
// On a phone the tools lie below the verdict, which each tap on a card changes.
new IntersectionObserver((seen) => {
  byId("echo").hidden = (seen.at(-1)?.boundingClientRect.top ?? 0) >= 0 || Boolean(seen.at(-1)?.isIntersecting);
}).observe(byId("verdict"));
game.onchange = () => reset(list.value, { ...terms, game: game.value }, false);
byId("drop-terms").onclick = () => reset(list.value, {});
byId("empty").onclick = () => {
  put("");
  list.focus();
};
byId("sample").onclick = () => noticed(async () => put(await checker.ask("front.sample", { game: game.value })));
byId("undo").onclick = () => {
  const last = earlier.pop();
  remember("earlier", earlier);
  if (last) reset(last.text, last.terms, false);
};
changed();
