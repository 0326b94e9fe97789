/** An element with properties and children. Strings become text nodes, so contributed text stays text. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A template's named parts, by their data-part. */
export function partsOf(root) {
  return Object.fromEntries([...root.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]));
}

export function cell(content, className = "") {
  return element("td", { className }, content);
}

export function heading(content, scope, className = "") {
  return element("th", { scope, className }, content);
}

export function row(...cells) {
  return element("tr", {}, ...cells);
}

/** This page's address with some parameters set. An empty value removes one. */
export function addressWith(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    address.searchParams.delete(name);
    for (const each of [value].flat()) if (each) address.searchParams.append(name, each);
  }
  return address;
}

export async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.status} for ${address}`);
  return response;
}
