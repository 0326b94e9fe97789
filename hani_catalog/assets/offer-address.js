import { addressWith } from "./dom.js";

const PAUSE = 100;

/** Keeps the reader's choices in the page's address. */
export class Address {
  constructor() {
    this.path = location.pathname;
    this.choices = {};
  }

  /** False once the theme has begun to load another page in place of this one. */
  get isCurrent() {
    return location.pathname === this.path;
  }

  /** A link to the utility space with these choices, and the others as they are. */
  linkWith(choices) {
    const address = addressWith({ ...this.choices, ...choices });
    address.hash = "utility-space";
    return address;
  }

  remember(choices) {
    this.choices = choices;
    // A dragged slider can outrun the number of address changes that browsers allow.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.write(), PAUSE);
  }

  write() {
    this.cancel();
    if (this.isCurrent) history.replaceState(history.state, "", this.linkWith({}));
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  /** Make a link within this page, such as one in the table of contents, keep the choices. */
  carryTo(link) {
    if (this.timer) this.write();
    const staysHere = link.origin === location.origin && link.pathname === this.path;
    if (!staysHere) return;
    // A search result says what to highlight, which it may keep.
    const asked = new URLSearchParams(link.search);
    const current = new URLSearchParams(location.search);
    if (asked.has("h")) current.set("h", asked.get("h"));
    link.search = asked.has("h") ? current : location.search;
  }
}
