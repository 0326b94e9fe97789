import { code, Deals } from "./deals.js";
import { element, fetched, partsOf } from "./dom.js";
import { Address } from "./offer-address.js";
import { OfferForm } from "./offer-form.js";
import { OfferPlot } from "./offer-plot.js";
import { Standing } from "./offer-standing.js";
import { FollowingTables } from "./offer-tables.js";
import { keepHeadingsClear } from "./pinned.js";

const ALL = "all";

/**
 * The plot, the offer builder and the tables that follow them. The reader chooses the parties, a deal and a moment.
 *
 * As a custom element, it also wakes when a theme swaps pages in place.
 */
class Offer extends HTMLElement {
  /** Null until the reader chooses one. Until then, the parties' own Nash deal is shown, or else everyone's. */
  chosenDeal = null;
  moment = 0;
  pair = ALL;
  /** The issues that the reader has set by hand, the latest first. */
  handSet = [];

  connectedCallback() {
    this.parts = partsOf(this);
    this.deals = this.dataset.model ? new Deals(JSON.parse(this.dataset.model)) : null;
    this.plot = new OfferPlot(this.parts.plot, this.deals);
    this.tables = new FollowingTables(this.deals);
    this.address = new Address();
    this.select = this.parts.pair?.querySelector("select");
    // The page comes with the plot of all the parties or, in a pool, of one group that meets.
    this.ownPlot = this.parts.plot.querySelector("svg");
    this.ownPair = this.ownPlot.dataset.view ? this.openingPair : ALL;
    if (this.deals) this.startBuilder();
    this.startControls();
    this.seat(this.ownPair, this.ownPlot);
    this.readAddress();

    this.listening = new AbortController();
    const { signal } = this.listening;
    // Links elsewhere on the page load deals too. Capturing keeps the theme from treating them as navigation.
    document.addEventListener("click", (event) => this.follow(event), { capture: true, signal });
    window.addEventListener("popstate", () => this.address.isCurrent && this.readAddress(), { signal });
    keepHeadingsClear(this.parentElement, signal);
  }

  disconnectedCallback() {
    this.listening.abort();
    this.address.cancel();
  }

  get deal() {
    return this.chosenDeal ?? this.view?.start ?? this.deals?.start;
  }

  startBuilder() {
    this.form = new OfferForm(this.deals, {
      onValue: (issue, value) => this.setValue(issue, value),
      onMoment: (moment) => {
        this.moment = moment;
        this.changed();
      },
    });
    this.adjusted = element("p", { className: "hc-adjusted", role: "status" });
    this.verdict = element("p", { className: "hc-standing", role: "status" });
    this.improve = element("button", { type: "button" }, "Move to the frontier");
    this.improve.onclick = () => {
      this.setDeal(this.move);
      this.link.focus();
    };
    this.link = element("a", {}, "Copy a link to this deal");
    this.copied = element("span", { role: "status" });
    const actions = element("p", { className: "hc-toolbar" }, this.improve, this.link, this.copied);
    this.parts.notice.replaceWith(...this.form.nodes, this.adjusted, this.verdict, actions);
    this.parts.key.hidden = false;
    this.parts.plot.onclick = (event) => {
      const deal = this.plot.dealAt(event);
      if (deal) this.setDeal(deal);
    };
    this.parts.plot.onpointermove = (event) => {
      this.parts.plot.style.cursor = this.plot.dealAt(event) ? "pointer" : "";
    };
  }

  startControls() {
    if (this.parts.save) {
      this.parts.save.hidden = false;
      this.parts.save.onclick = () => {
        const subject = this.pair === ALL ? "utility-space.svg" : this.pair;
        this.plot.save(`${this.dataset.name}-${subject}`);
      };
    }
    if (this.select) {
      this.parts.pair.hidden = false;
      this.select.onchange = () => this.choosePair(this.select.value);
    }
  }

  /** Show what the address asks for. Whatever it names wrongly gets its default, and the reader is told. */
  async readAddress() {
    this.address.cancel();
    const asked = new URLSearchParams(location.search);
    const time = Number(asked.get("time"));
    this.chosenDeal = this.deals?.parse(asked.get("deal"));
    this.moment = this.deals?.moments[time] ? time : 0;
    const option = [...(this.select?.options ?? [])].find(({ value }) => value === asked.get("pair"));
    const faults = [];
    if (asked.has("deal") && !this.chosenDeal) faults.push("a deal");
    if (asked.has("pair") && !option) faults.push("a meeting of parties");
    if (asked.has("time") && time !== this.moment) faults.push("a time");
    this.reportFaults(faults);
    this.draw();
    if (this.select) await this.loadPair(option?.value ?? this.openingPair);
  }

  reportFaults(faults) {
    const { fault } = this.parts;
    if (!fault) return;
    fault.hidden = faults.length === 0;
    fault.textContent = fault.hidden
      ? ""
      : `This link names ${faults.join(" and ")} that the page does not have, so you are not seeing what was shared. ` +
        "The link may have been cut short, or the scenario may have changed.";
  }

  async copyLink() {
    this.address.write();
    try {
      await navigator.clipboard.writeText(this.link.href);
      this.copied.textContent = "Copied.";
    } catch {
      // Browsers keep the clipboard from pages that are not served over HTTPS.
      this.copied.textContent = "Copy it from the address bar.";
    }
  }

  /** A pool opens on one group, and so do parties who have no deal in common. */
  get openingPair() {
    return this.select?.dataset.opening ?? ALL;
  }

  async choosePair(pair) {
    await this.loadPair(pair);
    this.changed();
    this.address.write();
  }

  async loadPair(pair) {
    this.select.value = pair;
    this.select.setCustomValidity("");
    if (pair === this.pair) return;
    const svg = pair === this.ownPair ? this.ownPlot : await fetchedPlot(pair).catch(() => null);
    if (!this.isConnected || this.select.value !== pair) return;
    if (svg) {
      this.seat(pair, svg);
      this.tables.show(pair === this.ownPair ? null : this.view);
      this.draw();
    } else {
      this.select.value = this.pair;
      this.select.setCustomValidity("This pair could not be loaded.");
      this.select.reportValidity();
    }
  }

  /** Take the parties of a plot as those at the table. */
  seat(pair, svg) {
    this.pair = pair;
    this.svg = svg;
    this.view = pair === ALL ? this.deals?.everyone : JSON.parse(svg.dataset.view);
    if (!this.deals) return;
    this.standing = new Standing(this.deals, this.view);
    this.form.seat(this.view.parties);
  }

  follow(event) {
    const link = event.target.closest?.("a[href]");
    if (!link) return;
    const { deal, pair } = link.dataset;
    if (!deal && !pair) return this.address.carryTo(link);
    if (event.ctrlKey || event.metaKey || event.shiftKey || (deal && !this.deals)) return;
    event.preventDefault();
    event.stopPropagation();
    if (pair) this.choosePair(pair);
    else this.setDeal(this.deals.parse(deal));
    if (link === this.link) return this.copyLink();
    this.scrollIntoView();
    this.querySelector("select, input")?.focus({ preventScroll: true });
  }

  setDeal(deal) {
    this.chosenDeal = deal;
    this.handSet = [];
    this.changed();
  }

  /** Where only listed combinations exist, other issues give way, and the builder says which. */
  setValue(issue, value) {
    const wanted = [...this.deal];
    wanted[issue] = value;
    this.handSet = [...new Set([issue, ...this.handSet])];
    this.chosenDeal = this.deals.nearestOutcome(wanted, this.handSet);
    this.changed();
    const adjustments = this.deals.issues.flatMap(({ name, labels }, i) => {
      return this.deal[i] === wanted[i] ? [] : [`${name} is now “${labels[this.deal[i]]}”`];
    });
    if (adjustments.length) this.adjusted.textContent = `To make a possible deal, ${adjustments.join(", and ")}.`;
  }

  changed() {
    this.reportFaults([]);
    this.draw();
    this.address.remember(this.choices(this.chosenDeal));
  }

  /** The parameters of an address. Those at their defaults are empty. */
  choices(deal) {
    return { deal: deal && code(deal), time: this.moment, pair: this.pair === this.openingPair ? "" : this.pair };
  }

  draw() {
    const { deal, moment } = this;
    this.plot.show(this.svg, { deal, moment });
    if (this.parts.timing) this.parts.timing.hidden = !moment;
    if (!this.deals) return;
    this.form.show(deal, moment);
    const { words, move } = this.standing.of(deal, moment);
    this.adjusted.textContent = "";
    this.copied.textContent = "";
    this.verdict.textContent = words;
    this.move = move;
    this.improve.hidden = !move;
    this.link.dataset.deal = code(deal);
    // So that a link which is copied, or opened in a new tab, has the same parties and time.
    for (const link of document.querySelectorAll("a[data-deal]")) {
      link.href = this.address.linkWith({ ...this.choices(null), deal: link.dataset.deal });
    }
  }
}

async function fetchedPlot(file) {
  const response = await fetched(file);
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

customElements.define("hani-offer", Offer);
