// reveal.js writes the speaker window in English, and without our font.
addEventListener("message", ({ data, source }) => {
  if (source?.opener !== window || !String(data).includes('"type":"connected"')) return;
  const page = source.document;
  if (page.documentElement.matches(".speaker")) return;
  Object.assign(page.documentElement, { className: "speaker", lang: document.documentElement.lang });
  const { href } = document.querySelector("link[href$='language.css']");
  page.head.append(Object.assign(page.createElement("link"), { rel: "stylesheet", href }));

  const words = JSON.parse(document.getElementById("speaker-words").textContent);
  page.title = words.Notes;
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const english = node.data.trim();
    if (Object.hasOwn(words, english)) node.data = node.data.replace(english, words[english]);
  }
  // Its label is written again after each choice.
  const menu = page.querySelector(".speaker-layout-dropdown");
  const label = page.querySelector(".speaker-layout-label");
  const relabel = () => (label.textContent = menu.selectedOptions[0].textContent);
  menu.addEventListener("change", relabel);
  relabel();
});
