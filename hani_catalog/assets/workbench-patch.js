// Brings the page in line with new HTML while keeping its elements, so that the focus, caret and scroll stay put.

export function patch(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(parent, template.content);
}

function patchChildren(parent, wanted) {
  let current = parent.firstChild;
  for (const child of [...wanted.childNodes]) {
    const match = matchFrom(current, child);
    if (!match) {
      parent.insertBefore(child, current);
      continue;
    }
    removeBetween(current, match);
    patchNode(match, child);
    current = match.nextSibling;
  }
  removeBetween(current, null);
}

/** An element with an id matches the sibling with that id. Any other node matches only the next one. */
function matchFrom(first, wanted) {
  for (let node = first; node; node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && node.id === wanted.id) return node;
    if (!wanted.id) break;
  }
  return null;
}

function removeBetween(first, end) {
  for (let node = first; node !== end; ) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}

/** Shows what the HTML says in a control that has been typed in. */
export function resetControl(control) {
  if (control.type === "checkbox") {
    control.checked = control.defaultChecked;
    return;
  }
  const value = control.options ? control.querySelector("[selected]")?.value : control.defaultValue;
  if (control.value !== value) control.value = value;
}
