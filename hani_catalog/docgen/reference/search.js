// Makes Material's search find a name as it is typed, such as --strict, load() or a scenario's issue, and put it first.
//
// No setting can do this: Lunr takes "--" for a syntax error, drops words such as "as" and "from", and scores a
// whole name no higher than a part of one. So this script, loaded before the theme's, stands between the page and
// its search worker.
(() => {
  // The types of Material's messages.
  const SETUP = 0;
  const QUERY = 2;
  const RESULT = 3;

  // A single dash before a longer word is Lunr's way to exclude that word.
  const OPTION = /(?<!\S)(?:--\w[\w-]*|-[a-z](?![\w-]))/gi;

  // The address of a scenario's page holds its id.
  const SCENARIO = /^scenarios\/([^#]+)\/(?:index\.html)?$/;

  // A scenario's entry ends with a paragraph of its parties, issues and values, each after this mark.
  const NAME_MARK = "␟";
  const NAME_LIST = /<p>␟[^<]*<\/p>\s*$/;

  // Phones type curly ones. Lunr takes both kinds for part of a word.
  const APOSTROPHES = /[‘’ʼ]/g;
  const QUOTATION_MARKS = /["“”„«»「」]|(?<![^\s"“])'|'(?![^\s"”])/g;

  // Nothing inside a template is loaded or run.
  const inert = document.createElement("template");

  const withoutDashes = (name) => name.replace(/^-+/, "");
  const pageOf = (entry) => entry.location.split("#")[0];

  const unquoted = (text) => text.replace(APOSTROPHES, "'").replace(QUOTATION_MARKS, " ").replace(/\s+/g, " ").trim();

  /** Without case, accents or quotation marks. Other punctuation stays, so "no-deal" is not "No deal". */
  function plainly(text) {
    const decomposed = unquoted(text).normalize("NFKD").toLowerCase();
    return decomposed.replace(/[\u0300-\u036f]/g, "");
  }

  function textOf(html) {
    inert.innerHTML = html;
    return inert.content.textContent.trim();
  }

  /** Readies an entry for the worker, and gives the list of names that it takes off a scenario's. */
  function prepare(entry) {
    entry.title = entry.title.replace(APOSTROPHES, "'");
    entry.text = entry.text.replace(APOSTROPHES, "'");
    const nameList = entry.text.match(NAME_LIST)?.[0] ?? "";
    entry.text = entry.text.slice(0, entry.text.length - nameList.length);
    return { entry, nameList };
  }

  /** Only the letters and digits, so that "cafe" is "Café" and "WindFarm" is "Wind farm". */
  function loosely(name) {
    const decomposed = name.normalize("NFKD").toLowerCase();
    return decomposed.replace(/[^\p{L}\p{N}]/gu, "");
  }

  /** What an entry is called: each spelling of an option, a function with and without "()", or else its title. */
  function namesOf(entry) {
    const title = textOf(entry.title);
    if (title.startsWith("-")) return title.split(", ");
    const signature = title.match(/^(\w+)\(/);
    return signature ? [signature[1], `${signature[1]}()`] : [title];
  }

  function describe({ entry, nameList }) {
    const names = namesOf(entry);
    const anchor = entry.location.split("#")[1] ?? "";
    const id = decodeURIComponent(entry.location.match(SCENARIO)?.[1] ?? "");
    const folder = id.split("/").at(-1);
    return {
      entry,
      names,
      looseNames: [...names, anchor, id, folder].map(loosely).filter(Boolean),
      scenarioTitle: nameList ? plainly(names[0]) : null,
      scenarioNames: new Set(textOf(nameList).split(NAME_MARK).slice(1).map(plainly)),
    };
  }

  /** The entries that the query names, in tiers, the closest first. */
  function namedBy(query, described) {
    const options = query.match(OPTION) ?? [];
    const loose = loosely(query);
    // A phrase such as "reserved value" asks about a subject, and not for the tag reserved-value.
    const isPhrase = /\s/.test(query) && options.length === 0;
    const plain = plainly(query);
    const hasName = ({ scenarioNames }) => scenarioNames.has(plain);
    const isUnique = described.filter(hasName).length === 1;
    const tests = [
      ({ scenarioTitle }) => scenarioTitle === plain,
      (each) => isUnique && hasName(each),
      ({ names }) => names.includes(query),
      ({ names }) => names.map(withoutDashes).includes(query),
      ({ looseNames }) => !isPhrase && looseNames.includes(loose),
      hasName,
      ({ names }) => names.some((name) => options.includes(name)),
    ];
    return tests.map((test) => described.filter(test).map(({ entry }) => entry));
  }

  /** What a result that Lunr did not find quotes: the paragraph that has the query, or else the first. */
  function teaser(entry, query) {
    const paragraphs = entry.text.match(/<p>.*?<\/p>/gs) ?? [entry.text];
    return paragraphs.find((paragraph) => plainly(paragraph).includes(plainly(query))) ?? paragraphs[0];
  }

  /** Material's results, one group for each page, with the named entries moved or added to the top. */
  function withNamedFirst(groups, query, described) {
    const tiers = namedBy(query, described);
    const results = new Map(groups.flat().map((result) => [result.location, result]));
    const bestScore = groups[0]?.[0].score ?? 0;
    const scored = (entry) =>
      results.get(entry.location) ?? { ...entry, text: teaser(entry, query), score: 0, terms: {} };
    const byScore = (first, second) => second.score - first.score;

    const named = new Map();
    tiers.forEach((tier, index) => {
      const score = bestScore + tiers.length - index;
      for (const result of tier.map(scored).sort(byScore)) {
        if (!named.has(result.location)) named.set(result.location, { ...result, score });
      }
    });
    const unnamed = groups.flat().filter((result) => !named.has(result.location));
    // Lunr prefers one word in a title to every word in a text, so "Hosepipe ban" would open a page about a bank.
    const hasEveryWord = (result) =>
      Object.values(result.terms).length > 0 && Object.values(result.terms).every(Boolean);
    const others = unnamed.toSorted((first, second) => hasEveryWord(second) - hasEveryWord(first));

    const pages = new Map();
    for (const result of [...named.values(), ...others]) {
      const page = pageOf(result);
      if (!pages.has(page)) pages.set(page, []);
      pages.get(page).push(result);
    }
    // The theme heads each group with the entry of the page itself.
    for (const [page, group] of pages) {
      if (group.some((result) => result.location === page)) continue;
      group.push(scored(described.find(({ entry }) => pageOf(entry) === page).entry));
    }
    return [...pages.values()];
  }

  /** The query without the punctuation that Lunr would misread. */
  function forLunr(query) {
    return query.replace(OPTION, withoutDashes).replace(/\(\)|=/g, " ");
  }

  function assist(worker) {
    const post = worker.postMessage.bind(worker);
    let prepared = [];
    let described;
    let query = "";

    worker.postMessage = (message) => {
      if (message.type === SETUP) prepared = message.data.docs.map(prepare);
      if (message.type !== QUERY) return post(message);
      query = unquoted(message.data);
      return post({ ...message, data: forLunr(query) });
    };

    // This listener is the first, so the theme's sees the amended message.
    worker.addEventListener("message", ({ data: message }) => {
      if (message.type !== RESULT || !query) return;
      described ??= prepared.map(describe);
      message.data.items = withNamedFirst(message.data.items, query, described);
    });
  }

  window.Worker = class extends Worker {
    constructor(address, options) {
      super(address, options);
      if (String(address).includes("/workers/search.")) assist(this);
    }
  };
})();
