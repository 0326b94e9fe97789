/** The Play page: its three stages, and the game that survives a reload. */

import { Deals } from "./deals.js";
import { element, partsOf } from "./dom.js";
import { showDebrief } from "./play-debrief.js";
import { Game } from "./play-game.js";
import { delimited, resultRows } from "./play-row.js";
import { Table } from "./play-table.js";

const THINKING_TIME = 600;
const BYTE_ORDER_MARK = "\ufeff";

class PlayPage {
  constructor(main) {
    this.parts = partsOf(main);
    this.deals = new Deals(JSON.parse(main.dataset.model));
    this.briefs = [...main.querySelectorAll("template[data-brief]")];
    // A game cannot be replayed on other numbers.
    this.key = `hani-catalog play ${location.pathname} ${main.dataset.version}`;
    this.listen();
    this.parts.notice.remove();
    this.parts.start.disabled = false;
    this.presetFromAddress();
    const saved = withStorage((storage) => JSON.parse(storage.getItem(this.key)));
    if (saved) this.start(saved);
  }

  listen() {
    const { parts } = this;
    parts.setup.onsubmit = (event) => {
      event.preventDefault();
      const { role, opponent } = parts.setup.elements;
      this.start({ side: Number(role.value) - 1, temper: opponent.value, player: parts.player.value });
      this.lookAt(this.game.ending ? parts.headline : parts.round);
    };
    parts.yours.onsubmit = (event) => {
      event.preventDefault();
      this.play(this.table.draft);
    };
    parts.accept.onclick = () => this.play("accept");
    parts.leave.onclick = () => this.play("leave");
    parts.again.onclick = () => this.reset();
    parts.player.oninput = () => {
      this.showRow();
      this.remember();
    };
    parts.withHeadings.onchange = () => this.showRow();
    parts.copy.onclick = () => this.copyRow();
    parts.save.onclick = () => this.saveRow();
  }

  /** A teacher's link may choose the role and the opponent. */
  presetFromAddress() {
    const asked = new URLSearchParams(location.search);
    for (const input of this.parts.setup.querySelectorAll("input")) {
      if (asked.get(input.name) === input.value) input.checked = true;
    }
  }

  start({ side, temper, moves = [], draft, player }) {
    this.game = new Game(this.deals, side, temper);
    for (const move of moves) this.game.play(move);
    this.table = new Table(this.parts, this.game, {
      brief: this.briefOf(side),
      draft: draft ?? this.game.you.favourite,
      onDraft: () => this.remember(),
    });
    this.parts.player.value = player;
    this.remember();
    this.show();
  }

  briefOf(side) {
    return document.importNode(this.briefs[side].content, true);
  }

  async play(move) {
    const { parts, game } = this;
    if (parts.table.ariaBusy) return;
    game.play(move);
    this.remember();
    if (Array.isArray(move)) await this.pause();
    this.show();
    // Where the brief stands above the offers, it would push them off the screen.
    if (parts.brief.offsetLeft === parts.yours.offsetLeft) parts.brief.open = false;
    this.lookAt(game.ending ? parts.headline : parts.round);
  }

  /** A moment in which to see that the offer has gone. It also keeps a double click from costing two rounds. */
  async pause() {
    const { table, send } = this.parts;
    table.ariaBusy = "true";
    send.textContent = "Waiting…";
    await new Promise((resolve) => setTimeout(resolve, THINKING_TIME));
    table.ariaBusy = null;
  }

  show() {
    const { parts, game } = this;
    parts.setup.hidden = true;
    parts.table.hidden = Boolean(game.ending);
    parts.debrief.hidden = !game.ending;
    if (game.ending) {
      showDebrief(parts, game, this.briefOf(game.otherSide));
      this.showRow();
    } else {
      this.table.show();
    }
  }

  lookAt(node) {
    node.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  remember() {
    const { side, temper, moves } = this.game;
    const state = { side, temper, moves, draft: this.table.draft, player: this.parts.player.value };
    withStorage((storage) => storage.setItem(this.key, JSON.stringify(state)));
  }

  reset() {
    withStorage((storage) => storage.removeItem(this.key));
    this.parts.debrief.hidden = true;
    this.parts.setup.hidden = false;
    this.lookAt(this.parts.setup.querySelector(":checked"));
  }

  get rows() {
    const { value, placeholder } = this.parts.player;
    return resultRows(this.game, value.trim() || placeholder);
  }

  showRow() {
    const { row, withHeadings, copied } = this.parts;
    row.value = delimited(withHeadings.checked ? this.rows : this.rows.slice(1), "\t");
    copied.textContent = "";
  }

  async copyRow() {
    const { row, copied } = this.parts;
    try {
      await navigator.clipboard.writeText(row.value);
      copied.textContent = "Copied.";
    } catch {
      // A site without HTTPS has no clipboard.
      row.select();
      copied.textContent = "The row is selected. Copy it from there.";
    }
  }

  saveRow() {
    // Without the mark, Excel takes the file for one in its own country's encoding.
    const file = new Blob([BYTE_ORDER_MARK, delimited(this.rows, ",")], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    const name = [this.deals.id.split("/").at(-1), this.parts.player.value.trim() || "result"].join("-");
    element("a", { href, download: `${name}.csv` }).click();
    URL.revokeObjectURL(href);
  }
}

/** A browser may refuse storage. The game then lasts only until a reload. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** charts.css takes its colours from the attribute that the site's theme sets on its own pages. */
function followColourScheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => {
    document.body.dataset.mdColorScheme = dark.matches ? "slate" : "default";
  };
  dark.onchange();
}

followColourScheme();
new PlayPage(document.querySelector("main"));
