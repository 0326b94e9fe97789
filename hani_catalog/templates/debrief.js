// Shows a debrief one screen at a time. A narrow window and paper get all of them, one below another.
const screens = [...document.querySelectorAll(".screen")];
const hideNames = document.getElementById("hide-names");
const SMALLEST_ZOOM = 0.6;
let current = 0;

/** Shrinks a screen's text until it fits. A long list scrolls instead. */
function fit(screen) {
  const overflows = () => screen.scrollHeight > screen.clientHeight || screen.scrollWidth > screen.clientWidth;
  let zoom = 1;
  screen.style.setProperty("--zoom", zoom);
  while (!screen.classList.contains("long") && overflows() && zoom > SMALLEST_ZOOM) {
    zoom -= 0.04;
    screen.style.setProperty("--zoom", zoom);
  }
}

function show(position) {
  current = Math.max(0, Math.min(position, screens.length - 1));
  const hadFocus = screens.some((screen) => screen.contains(document.activeElement));
  for (const screen of screens) screen.classList.toggle("current", screen === screens[current]);
  document.getElementById("position").value = [current + 1, screens.length].join(" / ");
  document.getElementById("previous").setAttribute("aria-disabled", current === 0);
  document.getElementById("next").setAttribute("aria-disabled", current === screens.length - 1);
  fit(screens[current]);
  // The up and down keys scroll only the screen that has the focus.
  if (hadFocus || (document.hasFocus() && document.activeElement === document.body)) {
    screens[current].focus({ preventScroll: true });
  }
}

function showNames() {
  document.body.classList.toggle("anonymous", hideNames.checked);
  fit(screens[current]);
}

const KEYS = {
  ArrowRight: () => show(current + 1),
  PageDown: () => show(current + 1),
  ArrowLeft: () => show(current - 1),
  PageUp: () => show(current - 1),
  Home: () => show(0),
  End: () => show(screens.length - 1),
};

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "n") hideNames.click();
  const isOneAtATime = screens.some((screen) => screen.offsetParent === null);
  if (isOneAtATime && Object.hasOwn(KEYS, event.key)) {
    event.preventDefault();
    KEYS[event.key]();
  }
});
document.getElementById("previous").addEventListener("click", KEYS.ArrowLeft);
document.getElementById("next").addEventListener("click", KEYS.ArrowRight);
document.getElementById("print").addEventListener("click", () => window.print());
document.getElementById("full-screen").hidden = !document.fullscreenEnabled;
document.getElementById("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
hideNames.addEventListener("change", showNames);
window.addEventListener("resize", () => fit(screens[current]));

document.documentElement.classList.add("projected");
document.querySelector("nav").hidden = false;
show(0);
showNames();
