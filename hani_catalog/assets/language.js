/** Messages, plurals, numbers and lists in the scenario's language. The translations come from language.py. */

let tag = "en";
let messages = {};

/** Takes what `Language.for_scripts` made. Until then, everything is in English. */
export function setLanguage(language) {
  tag = language.tag;
  messages = language.messages;
}

/** A message with its `{named}` placeholders filled. */
export function _(message, values = {}) {
  return filled(messages[message] ?? message, values).join("");
}

/** The form of a message that suits the number `n`, which fills `{n}` unless the values do. */
export function ngettext(singular, plural, n, values = {}) {
  const forms = messages[singular];
  let text = n === 1 ? singular : plural;
  if (forms) text = forms[new Intl.PluralRules(tag).select(n)] ?? forms.other;
  return filled(text, { n: new Intl.NumberFormat(tag).format(n), ...values }).join("");
}

/** A message as a list of strings and of its values, which may be elements. */
export function gettextNodes(message, values) {
  return filled(messages[message] ?? message, values);
}

function filled(text, values) {
  const pieces = text.split(/\{(\w+)\}/);
  return pieces.map((piece, place) => (place % 2 ? values[piece] : piece));
}

/** Text such as "1,234.5" or "12%", with the language's separators. `Language.number` gives the same. */
export function localNumber(english) {
  if (tag === "en") return english;
  const format = (number, options) => number.toLocaleString(tag, { numberingSystem: "latn", ...options });
  return english.replace(/(\d+(?:,\d{3})*)(?:\.(\d+))?(%?)/g, (_match, whole, decimals, percentSign) => {
    let text = whole;
    if (whole.includes(",")) text = format(Number(whole.replaceAll(",", "")), { useGrouping: "always" });
    if (decimals) text += format(0.5).slice(1, -1) + decimals;
    return percentSign ? format(0, { style: "percent" }).replace("0", text) : text;
  });
}

/** Words as a list in a sentence. */
export function listing(words) {
  return new Intl.ListFormat(tag === "en" ? "en-GB" : tag).format(words);
}

/** Sentences one after another, with a space between them if the language uses spaces. */
export function paragraph(sentences) {
  const space = /^(ja|zh)\b/i.test(tag) ? "" : " ";
  return sentences.filter(Boolean).join(space);
}
