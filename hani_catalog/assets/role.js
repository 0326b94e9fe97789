/** A student's page: one role's brief, a deal to add up, and the code to hand in. All of it comes from the link. */

import { element } from "./dom.js";
import { _, paragraph, setLanguage } from "./language.js";
import { dealCode, delayed, isPossible, splitLink, total, unpack } from "./role-link.js";

const STORY_TAGS = new Set("p br hr em strong s code blockquote ul ol li table thead tbody tr th td".split(" "));
const MOST_BUTTONS = 12;

const main = document.querySelector("main");
let locale = "en";

async function open() {
  const link = splitLink(location.hash);
  chooseLanguage(link.language);
  try {
    if (!link.isReadable) throw new Error("The link has no role in a version that this page knows.");
    const role = await unpack(link.packed);
    document.title = role.title;
    main.replaceChildren(...brief(role, link.language), ...new DealForm(role).nodes);
  } catch {
    const advice = _("This link is incomplete or damaged. Open the whole link again, or ask your teacher for it.");
    main.replaceChildren(element("h1", {}, _("Your role")), element("p", { role: "alert" }, advice));
  }
}

/** The most specific language that the page has, as from "es-MX" to "es", or else English. */
function chooseLanguage(tag) {
  const known = new Map(Object.entries(JSON.parse(main.dataset.languages)));
  const subtags = tag.toLowerCase().split("-");
  while (subtags.length && !known.has(subtags.join("-"))) subtags.pop();
  const language = known.get(subtags.join("-")) ?? { tag: "en", messages: {}, direction: "ltr" };
  try {
    locale = subtags.length ? Intl.getCanonicalLocales(tag)[0] : "en";
  } catch {
    locale = language.tag;
  }
  setLanguage(language);
  Object.assign(document.documentElement, { lang: language.tag, dir: language.direction });
}

/** An element that holds the link's own words. */
function said(tag, properties, ...children) {
  return element(tag, { dir: "auto", ...properties }, ...children);
}

function brief(role, lang) {
  const source = _("What follows comes from the link that you opened, not from this site. Nothing is sent anywhere.");
  const seat = _("Group {group}. Your role: {role}.", { group: role.seat.group, role: role.role });
  const nodes = [
    element("p", { className: "source" }, source),
    said("h1", { lang }, role.title),
    element("p", { className: "seat" }, said("span", {}, role.seat.name), element("b", {}, seat)),
    element("p", { className: "note" }, _("Keep this page to yourself.")),
    said("div", { lang }, ...role.story.map(storyNode)),
  ];
  if (role.brief.length || role.hints.length) {
    const hints = role.hints.flatMap(([label, hint]) => [said("dt", {}, label), said("dd", {}, hint)]);
    nodes.push(element("h2", {}, _("Your side of the story")), said("div", { lang }, ...role.brief.map(storyNode)));
    if (hints.length) nodes.push(element("dl", { lang }, ...hints));
  }
  return [...nodes, element("h2", {}, _("Your aim")), element("p", {}, role.aim)];
}

/** Only elements that do nothing, and no attributes. Anyone can write a link, so an address is shown and not linked. */
function storyNode(node) {
  if (!Array.isArray(node)) return String(node);
  const [tag, ...children] = node;
  if (tag === "a") {
    const address = children.shift();
    const words = element("span", {}, ...children.map(storyNode));
    if (words.textContent !== address) words.append(` (${address})`);
    return words;
  }
  const fallback = /^h\d$/.test(tag) ? "h3" : "span";
  return element(STORY_TAGS.has(tag) ? tag : fallback, {}, ...children.map(storyNode));
}

class DealForm {
  constructor(role) {
    this.role = role;
    // A phone often reloads a tab that was in the background.
    this.storageKey = `hani-catalog role ${role.seat.prefix} ${role.seat.key}`;
    this.state = recalled(this.storageKey) ?? { choices: role.issues.map(() => null), time: null, ending: null };
    /** For each issue, a function for each option that writes its points. */
    this.showPoints = [];

    this.sum = element("output", { className: "sum" });
    this.result = element("div", { role: "status" });
    const agreed = role.isVote ? _("We voted on this deal") : _("We made this deal");
    const how = role.isAdditive
      ? _("Choose an option for each issue to see your total.")
      : _(
          "Your points depend on the options together. Once you have chosen for every issue, each option shows the total that it would give.",
        );
    const issues = role.issues.map((issue, position) => this.issueField(issue, position));
    this.nodes = [
      element("h2", {}, _("Add up a deal")),
      element("p", {}, paragraph([how, ...this.rules()])),
      element("div", {}, ...issues, role.delay ? this.timeField(role.delay) : "", this.sum),
      element("h2", {}, _("When you have finished")),
      element(
        "p",
        { className: "buttons" },
        this.endButton(agreed, "deal"),
        this.endButton(_("We made no deal"), "none"),
      ),
      this.result,
    ];
    this.update({});
  }

  /** Why a total may differ from the sum of the points that are shown. */
  rules() {
    const { isAdditive, start, cap, leavesOutDelay } = this.role;
    const rules = [];
    if (isAdditive && start) rules.push(_("Every total starts from {points}.", { points: this.number(start) }));
    if (cap !== null) rules.push(_("No total can be above {points}.", { points: this.number(cap) }));
    if (leavesOutDelay) rules.push(_("These totals leave out the cost of delay."));
    return rules;
  }

  issueField(issue, position) {
    const choose = (option) => this.update({ choices: this.state.choices.with(position, option), ending: null });
    const chosen = this.state.choices[position];
    const about = issue.about ? said("p", { className: "note" }, issue.about) : "";
    const field = element("fieldset", {}, said("legend", {}, issue.name), about);

    if (issue.options.length > MOST_BUTTONS) {
      const select = menu(issue.name, issue.options, chosen, choose);
      this.showPoints[position] = issue.options.map((label, option) => (points) => {
        select.options[option + 1].text = points ? `${label}  →  ${points}` : label;
      });
      field.append(select);
      return field;
    }
    this.showPoints[position] = issue.options.map((label, option) => {
      const input = element("input", { type: "radio", name: `issue-${position}`, checked: option === chosen });
      input.addEventListener("change", () => choose(option));
      const cell = element("span", { className: "points" });
      field.append(element("label", {}, input, said("span", {}, label), cell));
      return (points) => cell.replaceChildren(points);
    });
    return field;
  }

  timeField({ clock, times }) {
    const names = { step: _("Rounds gone by"), time: _("Seconds gone by"), relative_time: _("Time gone by") };
    const style = clock === "relative_time" ? "percent" : "decimal";
    const labels = times.map((time) => time.toLocaleString(locale, { style }));
    const select = menu(names[clock], labels, this.state.time, (time) => this.update({ time, ending: null }));
    return element("fieldset", {}, element("legend", {}, names[clock]), select);
  }

  endButton(label, ending) {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      this.update({ ending });
      this.result.scrollIntoView({ block: "nearest" });
    });
    return button;
  }

  update(changes) {
    Object.assign(this.state, changes);
    remember(this.storageKey, this.state);
    for (const [issue, writers] of this.showPoints.entries()) {
      const column = this.column(this.pointsOf(issue));
      for (const [option, write] of writers.entries()) write(column[option] ?? "");
    }
    this.sum.replaceChildren(...this.sumLines().map((line) => element("span", {}, line)));
    this.result.replaceChildren(...this.ending());
  }

  get isComplete() {
    return !this.state.choices.includes(null);
  }

  number(points, minimumFractionDigits = 0) {
    const maximumFractionDigits = Math.min(this.role.digits, 20);
    const options = { minimumFractionDigits, maximumFractionDigits, numberingSystem: "latn" };
    const text = Math.abs(points).toLocaleString(locale, options);
    return points < 0 && /[1-9]/.test(text) ? `−${text}` : text;
  }

  /** Numbers with the same decimals, so that they line up. */
  column(points) {
    const digits = Math.min(this.role.digits, 20);
    const decimals = points.map((each) => each.toFixed(digits).replace(/0+$/, "").split(".")[1]?.length ?? 0);
    return points.map((each) => this.number(each, Math.max(...decimals)));
  }

  /** What stands beside each option: its own points or, if it has none by itself, the total that it would give. */
  pointsOf(issue) {
    const { role } = this;
    if (role.isAdditive) return role.tables[issue][1];
    if (!this.isComplete) return [];
    return role.issues[issue].options.map((_label, option) => total(role, this.state.choices.with(issue, option)));
  }

  sumLines() {
    const { role } = this;
    const { choices } = this.state;
    const time = this.state.time ?? 0;
    const lines = [];
    if (!this.isComplete) {
      lines.push(_("Choose an option for every issue."));
    } else if (!isPossible(role, choices)) {
      lines.push(_("These options cannot go together."));
    } else {
      lines.push(_("Your total: {points}", { points: this.number(delayed(role, "deal", total(role, choices), time)) }));
    }
    if (role.reserved !== null) {
      lines.push(_("With no deal: {points}", { points: this.number(delayed(role, "noDeal", role.reserved, time)) }));
    }
    return lines;
  }

  ending() {
    const { role } = this;
    const { choices, time, ending } = this.state;
    if (!ending) return [];
    const isDeal = ending === "deal";
    if (isDeal && !(this.isComplete && isPossible(role, choices))) return [warning(this.sumLines()[0])];
    if (role.delay && time === null) return [warning(_("Choose above how much time has gone by."))];

    const code = element("p", { className: "code", dir: "ltr" }, dealCode(role, isDeal ? choices : null, time ?? 0));
    const terms = role.issues.map((issue, position) => [issue.name, issue.options[choices[position]]]);
    const summary = isDeal
      ? element("dl", {}, ...terms.flatMap(([name, option]) => [said("dt", {}, name), said("dd", {}, option)]))
      : element("p", {}, _("We made no deal"));
    const how = _(
      "Give this code to your teacher. Each role in your group hands in its own, and they all look different.",
    );
    return [element("h3", {}, _("Your deal code")), code, copyButton(code), element("p", {}, how), summary];
  }
}

/** A menu with nothing chosen at first, since a default would anchor the negotiation. */
function menu(name, labels, chosen, choose) {
  const options = labels.map((label) => element("option", {}, label));
  const select = element("select", {}, element("option", { disabled: true }, _("Choose…")), ...options);
  select.setAttribute("aria-label", name);
  select.selectedIndex = chosen === null ? 0 : chosen + 1;
  select.addEventListener("change", () => choose(select.selectedIndex - 1));
  return select;
}

function warning(text) {
  return element("p", { className: "warning" }, text);
}

function copyButton(code) {
  const button = element("button", { type: "button" }, _("Copy the code"));
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = _("Copied");
    } catch {
      getSelection().selectAllChildren(code); // There is no clipboard on a site without HTTPS.
    }
  });
  return button;
}

function recalled(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function remember(key, state) {
  try {
    sessionStorage.setItem(key, JSON.stringify(state));
  } catch {
    // Where storage is blocked, the page works until it is reloaded.
  }
}

addEventListener("hashchange", open);
open();
