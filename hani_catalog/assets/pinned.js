/**
 * Keeps the headings of pinned tables clear of the site's header. They stick to the top of their own scrolling box,
 * and no style can know how much of that box has slid under the header.
 */
export function keepHeadingsClear(root, signal) {
  const update = () => {
    const header = document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0;
    for (const box of root.querySelectorAll(".hc-pinned")) {
      const scrollsItself = getComputedStyle(box).overflowY !== "visible";
      const top = scrollsItself ? box.getBoundingClientRect().top : 0;
      box.querySelector("thead")?.style.setProperty("--covered", `${Math.max(0, header - top)}px`);
    }
  };
  addEventListener("scroll", update, { passive: true, signal });
  addEventListener("resize", update, { signal });
}
