/**
 * Says so wherever a table is larger than its box, since it can end cleanly at a cell's edge and look whole.
 *
 * It serves every `.hc-scroll` box, also one that a script or the theme adds later. catalog.css shows `data-cue`.
 */

const SLACK = 8;

const watched = new Set();
const sizes = new ResizeObserver((entries) => {
  const boxes = new Set(entries.map(({ target }) => target.closest(".hc-scroll")));
  // The cue changes the box's height, which a ResizeObserver may not do in the same frame.
  requestAnimationFrame(() => {
    for (const box of boxes) if (box) updateCue(box);
  });
});

function updateCue(box) {
  if (box.scrollWidth <= box.clientWidth + SLACK) {
    if (box.scrollHeight > box.clientHeight + SLACK) box.dataset.cue = "Scroll for more rows ↓";
    else delete box.dataset.cue;
    return;
  }
  const { right } = box.getBoundingClientRect();
  const headings = [...(box.querySelector("tr")?.cells ?? [])];
  const hidden = headings.filter((cell) => cell.getBoundingClientRect().right > right + SLACK).length;
  if (hidden) box.dataset.cue = `Scroll for ${hidden} more ${hidden === 1 ? "column" : "columns"} →`;
  else box.dataset.cue = box.scrollLeft ? "← Scroll back for the first columns" : "Scroll sideways for more";
}

function watchBoxes() {
  for (const node of watched) {
    if (node.isConnected) continue;
    sizes.unobserve(node);
    watched.delete(node);
  }
  for (const node of document.querySelectorAll(".hc-scroll, .hc-scroll > table")) {
    if (watched.has(node)) continue;
    sizes.observe(node);
    watched.add(node);
  }
}

watchBoxes();
new MutationObserver(watchBoxes).observe(document.body, { childList: true, subtree: true });
document.addEventListener("scroll", ({ target }) => watched.has(target) && updateCue(target), { capture: true });
