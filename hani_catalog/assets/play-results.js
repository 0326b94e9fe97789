/** Handing in finished games, as rows of the table that `hani-catalog score` reads. */

import { element } from "./dom.js";
import { _ } from "./language.js";
import { amount } from "./play-bars.js";

const BYTE_ORDER_MARK = "\ufeff";
const FORMULA_START = /(^|;)(?=[\s"]*[-=+@－＝＋＠])/g;
const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/;

/** The panel from which a player copies or saves their results. */
export class HandIn {
  /** `onChange` is called when there is something new to remember. */
  constructor(parts, onChange) {
    Object.assign(this, { parts, onChange, entries: [] });
    parts.player.oninput = () => {
      this.showRows();
      onChange();
    };
    parts.withHeadings.onchange = () => this.showRows();
    parts.games.onchange = () => this.showRows();
    parts.copy.onclick = () => this.copy();
    parts.save.onclick = () => this.save();
    parts.row.oncopy = () => this.noteHandedIn();
  }

  /** List the `finished` games, each `{record, game}`. The `current` record is ticked, with any not handed in. */
  show(finished, current) {
    const { handIn, games } = this.parts;
    this.entries = finished.map(({ record, game }) => {
      const tick = element("input", { type: "checkbox", checked: record === current || !record.isHandedIn });
      return { record, game, tick };
    });
    handIn.hidden = this.ticked.length === 0;
    games.hidden = finished.length === 1 && finished[0].record === current;
    games.replaceChildren(games.firstElementChild, ...this.entries.map((entry, place) => this.line(entry, place + 1)));
    this.showRows();
  }

  line({ game, tick }, number) {
    const values = { number, role: game.you.name, total: amount(game.deals, game.discountedUtilities[game.side]) };
    const words = game.deal
      ? _("Game {number}, as {role}: a deal worth {total}", values)
      : _("Game {number}, as {role}: no deal", values);
    return element("label", {}, tick, " ", words);
  }

  get ticked() {
    return this.entries.filter(({ tick }) => tick.checked);
  }

  /** The headings, and a row for each ticked game. */
  get rows() {
    const { value, placeholder } = this.parts.player;
    const tables = this.ticked.map(({ game }) => resultRows(game, value.trim() || placeholder));
    return tables.flatMap(([headings, cells], place) => (place === 0 ? [headings, cells] : [cells]));
  }

  showRows() {
    const { row, withHeadings, copied, copy, save } = this.parts;
    row.value = delimited(withHeadings.checked ? this.rows : this.rows.slice(1), "\t");
    row.rows = this.ticked.length + 2;
    copy.disabled = this.ticked.length === 0;
    save.disabled = copy.disabled;
    copied.textContent = "";
  }

  async copy() {
    const { row, copied } = this.parts;
    try {
      await navigator.clipboard.writeText(row.value);
      copied.textContent = _("Copied.");
      this.noteHandedIn();
    } catch {
      // A site without HTTPS has no clipboard.
      row.select();
      copied.textContent = _("The text is selected. Copy it from there.");
    }
  }

  save() {
    // Without the mark, Excel takes the file for one in its own country's encoding.
    const file = new Blob([BYTE_ORDER_MARK, delimited(this.rows, ",")], { type: "text/csv" });
    const href = URL.createObjectURL(file);
    const scenario = this.entries[0].game.deals.id.split("/").at(-1);
    element("a", { href, download: `${scenario}-${this.parts.player.value.trim() || "result"}.csv` }).click();
    // Some browsers read the file only after the click has returned.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.noteHandedIn();
  }

  noteHandedIn() {
    for (const { record } of this.ticked) record.isHandedIn = true;
    this.onChange();
  }
}

/**
 * A game's headings and cells. A column with a party's name says who played that party, if anyone did.
 *
 * They are for `score` to read, so they are the same in every language, and options are given as they are stored.
 */
export function resultRows(game, player) {
  const { columns, issues, id } = game.deals;
  const whoPlayed = new Map([
    [game.you.name, player],
    [game.them.name, `Computer (${game.temper})`],
  ]);
  const players = columns.players.map(({ party, heading }) => [heading, whoPlayed.get(party) ?? ""]);
  const terms = issues.map((issue, position) => [issue.name, game.deal ? stored(issue, game.deal[position]) : ""]);
  const pairs = [
    [columns.scenario, id],
    ...players,
    [columns.opponent, game.temper],
    [columns.ending, game.ending.replace("you", "player").replace("they", "computer")],
    ...columns.clocks.map(({ heading, times }) => [heading, String(times[game.round])]),
    ...terms,
  ];
  return [pairs.map(([heading]) => heading), pairs.map(([, text]) => text)];
}

function stored(issue, value) {
  const text = (issue.values ?? issue.labels)[value];
  // In some countries 2.375 is over two thousand, and a continuous issue could take either.
  return issue.isContinuous && /\.\d{3}$/.test(text) ? `${text}0` : text;
}

/** Rows as text with a separator, in which nothing can become a spreadsheet's formula. */
export function delimited(rows, separator) {
  const lines = rows.map((cells) => cells.map(guarded).join(separator));
  return `${lines.join("\n")}\n`;
}

function guarded(text) {
  const inert = NUMBER.test(text) ? text : text.replace(FORMULA_START, "$1'");
  return /[\t\n\r,;"]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
