// Starts the page. It takes typing at once, and Python answers when it has loaded.
import { checker, ownScript } from "./checker.js";
import * as deck from "./deck.js";
import * as event from "./event.js";
import { remember, remembered } from "./keep.js";
import { byId, el, faultBox, fill, noticed } from "./parts.js";
import { loadSheets } from "./tools.js";
import { say, showWords, switchLanguage } from "./words.js";

/** @param {Element} tabs @param {string} id */
function show(tabs, id) {
  for (const tab of tabs.querySelectorAll("button")) {
    tab.ariaPressed = String(tab.dataset.shows === id);
    byId(tab.dataset.shows ?? "").hidden = tab.dataset.shows !== id;
  }
  remember(tabs.getAttribute("data-tabs") ?? "", id);
  byId(id).dispatchEvent(new Event("shown"));
}

async function showGames() {
  /** @type {[string, string][]} */
  const games = await checker.ask("front.games");
  for (const select of document.querySelectorAll("select[data-games]")) {
    if (!(select instanceof HTMLSelectElement)) continue;
    const { value } = select;
    const options = select.dataset.games ? [["", say(select.dataset.games)], ...games] : games;
    fill(select, ...options.map(([id, name]) => el("option", { value: id, selected: id === value }, name)));
  }
}

async function refresh() {
  await showGames();
  await deck.refresh();
  await event.refresh();
}

async function openLink() {
  if (!location.hash.startsWith("#d=")) return undefined;
  const fragment = location.hash.slice(3);
  history.replaceState(null, "", location.pathname); // or a reload would undo what was typed since
  document.querySelector("[data-shows=deck]")?.dispatchEvent(new Event("click"));
  await deck.openLink(fragment);
}

showWords();
for (const tabs of document.querySelectorAll("[data-tabs]")) {
  const buttons = [...tabs.querySelectorAll("button")];
  for (const tab of buttons) tab.onclick = () => show(tabs, tab.dataset.shows ?? "");
  const last = remembered(tabs.getAttribute("data-tabs") ?? "", "");
  if (buttons.some((tab) => tab.dataset.shows === last)) show(tabs, last);
}
byId("language").onclick = () => {
  switchLanguage();
  noticed(refresh);
};
addEventListener("hashchange", () => noticed(openLink));
// The second click of a double one would land on the next question's answer.
for (const id of ["problems", "doubts", "players"]) {
  byId(id).addEventListener("click", (click) => click.detail > 1 && click.stopPropagation(), { capture: true });
}
addEventListener("unkept", () => fill(byId("notice"), faultBox([say("unkept")])));

await noticed(async () => {
  const games = showGames().catch((error) => {
    byId("verdict").hidden = true;
    throw error;
  });
  await Promise.all([games, loadSheets(checker)]).finally(event.start);
  try {
    await openLink();
  } finally {
    await deck.start();
    await event.follow();
    navigator.serviceWorker?.register(ownScript("offline.js")).catch(() => {}); // only some hosts allow one
  }
});
