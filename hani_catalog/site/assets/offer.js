import { code, compare, Deals } from "./deals.js";
import { addressWith, element, partsOf } from "./dom.js";
import { OfferForm } from "./offer-form.js";
import { Plot } from "./offer-plot.js";

/** The plot and the offer builder. As a custom element, it also wakes when a theme swaps pages in place. */
class Offer extends HTMLElement {
  connectedCallback() {
    this.parts = partsOf(this);
    this.plot = new Plot(this.parts.plot);
    this.listening = new AbortController();
    const asked = new URLSearchParams(location.search);
    if (this.dataset.model) this.startBuilder(asked);
    if (this.parts.pair) this.startPairs(asked.get("pair"));
    // Links elsewhere on the page load deals too. Capturing keeps the theme from treating them as navigation.
    document.addEventListener("click", (event) => this.follow(event), { capture: true, signal: this.listening.signal });
  }

  disconnectedCallback() {
    this.listening.abort();
  }

  startBuilder(asked) {
    const deals = (this.deals = new Deals(JSON.parse(this.dataset.model)));
    this.form = new OfferForm(deals, (change) => this.change(change));
    this.verdict = element("p", { className: "hc-standing", role: "status" });
    this.improve = element("button", { type: "button" }, "Move to the frontier");
    this.improve.onclick = () => {
      this.change({ deal: this.better });
      this.link.focus();
    };
    this.link = element("a", {}, "Link to this deal");
    const actions = element("p", { className: "hc-toolbar" }, this.improve, this.link);
    this.parts.notice.replaceWith(...this.form.nodes, this.verdict, actions);
    this.parts.key.hidden = false;
    this.parts.plot.onclick = (event) => {
      const deal = this.plot.dealAt(event, deals);
      if (deal) this.change({ deal });
    };
    this.parts.plot.onpointermove = (event) => {
      this.parts.plot.style.cursor = this.plot.dealAt(event, deals) ? "pointer" : "";
    };
    this.deal = deals.parse(asked.get("deal")) ?? deals.start;
    this.moment = deals.moments[asked.get("time")] ? Number(asked.get("time")) || 0 : 0;
    this.draw();
  }

  startPairs(asked) {
    const select = this.parts.pair.querySelector("select");
    this.parts.pair.hidden = false;
    select.onchange = () => this.showPair(select.value);
    if ([...select.options].some((option) => option.value === asked)) this.showPair(asked);
  }

  async showPair(file) {
    const select = this.parts.pair.querySelector("select");
    select.value = file;
    history.replaceState(history.state, "", addressWith({ pair: file }));
    try {
      await this.plot.show(file);
      select.setCustomValidity("");
    } catch {
      select.setCustomValidity("This pair’s plot could not be loaded.");
      select.reportValidity();
    }
    if (this.deals) this.draw();
  }

  follow(event) {
    const link = event.target.closest?.("a[data-deal], a[data-pair]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.dataset.pair) this.showPair(link.dataset.pair);
    else this.change({ deal: this.deals.parse(link.dataset.deal) });
    if (link === this.link) return;
    this.scrollIntoView();
    this.querySelector("select, input")?.focus({ preventScroll: true });
  }

  change(change) {
    Object.assign(this, change);
    this.draw();
    // A dragged slider can outrun the number of address changes that browsers allow.
    clearTimeout(this.saving);
    this.saving = setTimeout(() => {
      // The theme may have begun to load another page by now.
      if (location.pathname === this.link.pathname) history.replaceState(history.state, "", this.link.href);
    }, 100);
  }

  draw() {
    if (this.deals.parties.length > 3) this.form.leadWith(this.plot.parties);
    this.plot.mark(this.form.show(this.deal, this.moment));
    this.better = this.deals.improvement(this.deal);
    this.improve.hidden = !this.better;
    this.verdict.textContent = this.standing();
    this.link.dataset.deal = code(this.deal);
    this.link.href = Object.assign(addressWith({ deal: code(this.deal), time: this.moment }), { hash: "utility-space" });
  }

  standing() {
    const { deals, deal } = this;
    const utilities = deals.utilities(deal);
    const refuses = (party, p) => party.reserved !== null && compare(party, utilities[p], party.reserved) === "worse";
    if (!deals.exists(deal)) return "This combination is not one of the scenario’s outcomes.";
    if (this.better) return "This deal is dominated: another is better for someone and worse for nobody.";
    if (deals.parties.some(refuses)) return "This deal is not on the frontier: someone would rather walk away.";
    if (!deals.wholeFrontier) return "No deal in this page’s sample of the frontier dominates this one.";
    return deals.parties.length > 2 ? "This deal is on the frontier of all the parties." : "This deal is on the frontier.";
  }
}

customElements.define("hani-offer", Offer);
