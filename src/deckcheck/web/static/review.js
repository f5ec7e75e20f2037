// The event's doubts: each message beside its proposed cards, and the questions that are left.
import { button, byId, el, field, fill, into, paragraph } from "./parts.js";
import { say } from "./words.js";

/** @typedef {{number: number, text: string, doubtful: string, cards: string[]}} ListLine */
/** @typedef {{title: string, notes: string[], lines: ListLine[]}} Reading */
/** @typedef {(how: string, args?: object) => Promise<unknown>} Reply */
/**
 * @typedef {object} Question
 * @property {string} place @property {Reading[]} readings @property {string} text @property {Reading[]} lists
 * @property {string[]} others @property {string[]} names @property {string} proposal @property {[number, string][]} choices
 * @property {number | null} line @property {string} name @property {boolean} forEveryone @property {string} example
 */

/** @param {import("./event.js").Overview} event @param {Reply} send */
export function showQuestion({ question, canUndo, totals }, send) {
  const said = el("div", { role: "alert" });
  /** @type {Reply} */
  const reply = (how, args) =>
    into(said, async () => {
      await send(how, args);
      byId("doubts-name").focus();
      return undefined;
    });
  const back = canUndo && button(say("back"), () => reply("undo"), "plain");
  if (!question) {
    const isLeft = totals.some(([verdict]) => verdict === "review");
    return fill(byId("question"), paragraph(say(isLeft ? "doubts-left" : "no-doubts"), "quiet"), back, said);
  }
  const { readings, names } = question;
  const screen = readings.length ? manyReadings : names.length ? manyNames : oneQuestion;
  const skip = button(say("skip"), () => reply("skip", { questions: readings.length || 1 }), "plain");
  const place = el("span", { className: "badge review" }, question.place);
  return fill(
    byId("question"),
    el("p", {}, place, " ", readings.length ? say("readings") : question.text),
    ...screen(question, reply),
    said,
    el("div", { className: "row" }, skip, back),
  );
}

/** @param {Question} question @param {Reply} reply */
function manyReadings({ readings }, reply) {
  const boxes = readings.map((reading, at) =>
    readingBox(
      reading,
      button(say("take-one"), () => reply("take", { taken: [at] })),
      button(say("correct"), () => reply("take", { taken: [], hold: [at] }), "plain"),
    ),
  );
  const all = button(say("take-all"), () => reply("take", { taken: [...readings.keys()] }), "main");
  return [...boxes, el("div", { className: "stack" }, all)];
}

/** @param {Question} question @param {Reply} reply */
function manyNames({ names }, reply) {
  const boxes = names.map(() => el("input", { type: "checkbox" }));
  const but = () => boxes.flatMap((box, at) => (box.checked ? [at] : []));
  const confirm = button(say("confirm-names"), () => reply("accept", { but: but() }), "main");
  return [
    paragraph(say("tick-names"), "quiet"),
    ...names.map((name, at) => el("label", { className: "tick" }, boxes[at], name)),
    el("div", { className: "stack" }, confirm),
  ];
}

/** @param {Question} question @param {Reply} reply */
function oneQuestion({ lists, others, proposal, choices, line, name, forEveryone, example }, reply) {
  const everyone = el("input", { type: "checkbox", checked: forEveryone, onchange: () => reply("everyone") });
  const typed = el("input", { placeholder: example, required: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    reply("answer", { text: typed.value });
  };
  const asked = lists[0]?.lines.find((each) => each.number === line);
  return [
    ...lists.map((reading) => readingBox(reading)),
    ...others.map((quote) => paragraph(quote, "quiet")),
    name && el("label", { className: "tick" }, everyone, `${say("for-everyone")} ${name}`),
    el(
      "div",
      { className: "stack" },
      proposal && button(proposal, () => reply("accept"), "main"),
      ...choices.map(([index, text]) => button(text, () => reply("choose", { index }))),
    ),
    asked &&
      el(
        "form",
        { className: "row end", onsubmit },
        field(`${say("or-type")} ${asked.text}`, typed),
        el("button", {}, say("answer")),
        button(say("ignore"), () => reply("ignore"), "plain"),
      ),
  ];
}

/** @param {Reading} reading @param {HTMLElement[]} buttons */
const readingBox = ({ title, notes, lines }, ...buttons) =>
  el(
    "div",
    { className: "reading" },
    el("h3", {}, title),
    ...notes.map((note) => paragraph(note, "quiet")),
    el("ol", { className: "lines" }, ...lines.map(lineBesideCards)),
    buttons.length > 0 && el("div", { className: "row" }, ...buttons),
  );

/** @param {ListLine} line */
function lineBesideCards({ number, text, doubtful, cards }) {
  const start = text.indexOf(doubtful);
  const mark = el("mark", {}, el("span", { className: "unseen" }, `${say("doubt")}: `), doubtful);
  return el(
    "li",
    { className: doubtful ? "doubt" : "" },
    el("span", { className: "number" }, String(number)),
    el("span", {}, ...(doubtful ? [text.slice(0, start), mark, text.slice(start + doubtful.length)] : [text])),
    el("span", { className: "gives" }, cards.join("\n")),
  );
}
