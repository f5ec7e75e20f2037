// Shows a page that deckcheck made for printing. Such a page has its styles inside it, which the main page forbids.
addEventListener("message", ({ source, origin, data }) => {
  if (source !== opener || origin !== location.origin) return;
  const page = new DOMParser().parseFromString(data, "text/html");
  document.documentElement.replaceWith(page.documentElement);
  print();
});
opener?.postMessage("ready", location.origin);
