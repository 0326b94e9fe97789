/** The Play page: its three stages, and the games that the tab keeps across reloads. */

import { Deals } from "./deals.js";
import { partsOf } from "./dom.js";
import { _, setLanguage } from "./language.js";
import { showDebrief } from "./play-debrief.js";
import { Game } from "./play-game.js";
import { HandIn } from "./play-results.js";
import { Table } from "./play-table.js";

const THINKING_TIME = 600;

class PlayPage {
  constructor(main) {
    const model = JSON.parse(main.dataset.model);
    setLanguage(model.language);
    this.parts = partsOf(main);
    this.deals = new Deals(model);
    this.briefs = [...main.querySelectorAll("template[data-brief]")];
    this.link = this.presetFromAddress();

    // The version changes with the scenario's numbers, on which old moves would make another game.
    this.key = `hani-catalog play ${location.pathname} ${main.dataset.version}`;
    const saved = withStorage((storage) => JSON.parse(storage.getItem(this.key)));
    /** Each game begun in this tab: `{link, side, temper, moves, draft, isClosed, isHandedIn}`. None is dropped. */
    this.records = saved?.records ?? [];
    this.parts.player.value = saved?.player ?? "";
    this.handIn = new HandIn(this.parts, () => this.remember());

    this.listen();
    this.parts.notice.remove();
    this.parts.start.disabled = false;
    // Each link has a game of its own, so a teacher's link is obeyed even if the tab holds another game.
    this.open(this.records.find((record) => record.link === this.link && !record.isClosed));
  }

  listen() {
    const { parts } = this;
    parts.setup.onsubmit = (event) => {
      event.preventDefault();
      const side = Number(parts.setup.querySelector("[name=role]:checked").dataset.side);
      const record = { link: this.link, side, temper: parts.setup.elements.opponent.value, moves: [] };
      this.records.push(record);
      this.open(record);
      this.lookAt(this.game.ending ? parts.headline : parts.round);
    };
    parts.yours.onsubmit = (event) => {
      event.preventDefault();
      this.play(this.table.draft);
    };
    parts.accept.onclick = () => this.play("accept");
    parts.leave.onclick = () => this.play("leave");
    parts.again.onclick = () => {
      this.record.isClosed = true;
      this.open(undefined);
      this.lookAt(parts.setup.querySelector(":checked"));
    };
  }

  /** Choose the role and the opponent that a teacher's link asks for. Returns text that tells such links apart. */
  presetFromAddress() {
    const asked = new URLSearchParams(location.search);
    const choices = [];
    for (const input of this.parts.setup.querySelectorAll("input")) {
      if (asked.get(input.name) !== input.value) continue;
      input.checked = true;
      choices.push(`${input.name}=${input.value}`);
    }
    return choices.join("&");
  }

  replay({ side, temper, moves }) {
    const game = new Game(this.deals, side, temper);
    for (const move of moves) game.play(move);
    return game;
  }

  /** Go on with a recorded game or, without one, show the choice of role and opponent. */
  open(record) {
    this.record = record;
    this.game = record && this.replay(record);
    if (record) {
      this.table = new Table(this.parts, this.game, {
        brief: this.briefOf(record.side),
        draft: record.draft ?? this.game.you.favourite,
        onDraft: () => this.remember(),
      });
    }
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
    send.textContent = _("Waiting…");
    await new Promise((resolve) => setTimeout(resolve, THINKING_TIME));
    table.ariaBusy = null;
  }

  show() {
    const { parts, game } = this;
    const isPlaying = Boolean(game && !game.ending);
    parts.setup.hidden = Boolean(game);
    parts.table.hidden = !isPlaying;
    parts.debrief.hidden = !game?.ending;
    parts.again.hidden = !game?.ending;
    if (isPlaying) this.table.show();
    if (game?.ending) showDebrief(parts, game, this.briefOf(game.otherSide));
    this.handIn.show(isPlaying ? [] : this.finishedGames(), this.record);
  }

  finishedGames() {
    const games = this.records.map((record) => ({ record, game: this.replay(record) }));
    return games.filter(({ game }) => game.ending);
  }

  lookAt(node) {
    node.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  remember() {
    if (this.record) Object.assign(this.record, { moves: this.game.moves, draft: this.table.draft });
    const state = { records: this.records, player: this.parts.player.value };
    withStorage((storage) => storage.setItem(this.key, JSON.stringify(state)));
  }
}

/** A browser may refuse storage. Games then last only until a reload. */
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

/** In a pool each pair has a page. Go to the first with the role that a link asks for, unless this one has it. */
function goToAskedRole() {
  const role = new URLSearchParams(location.search).get("role");
  const pairs = [...document.querySelectorAll("a[data-roles]")];
  const withRole = pairs.filter((link) => link.dataset.roles.split(" ").includes(role));
  if (!withRole.length || withRole.some((link) => link.hasAttribute("aria-current"))) return;
  location.replace(withRole[0].pathname + location.search);
}

/** A player who chooses another pair keeps the opponent that the teacher's link asks for. */
function keepAskedOpponent() {
  const opponent = new URLSearchParams(location.search).get("opponent");
  if (!opponent) return;
  for (const link of document.querySelectorAll("a[data-roles]")) link.search = new URLSearchParams({ opponent });
}

followColourScheme();
keepAskedOpponent();
goToAskedRole();
new PlayPage(document.querySelector("main"));
