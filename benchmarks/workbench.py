"""The Workbench's download, its start beside bare Pyodide with NumPy, and the delay of an edit.

Run it alone with `python -m benchmarks.workbench`.
"""

from __future__ import annotations

import io
import random
import shutil
import statistics
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.browsing import chromium, serving
from benchmarks.timing import Row, medians, seconds
from hani_catalog.render.layout import ASSETS, PACKAGE, Options
from hani_catalog.workbench.page import Home, workbench_site
from hani_catalog.workbench.runtime import bundling

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("numpy-2-py3-none-any.whl", location.href).href, { messageCallback() {} });
pyodide.runPython("import numpy");
postMessage("ready");
"""
_BARE_PAGE = """<!doctype html><title>Bare</title><body><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => { document.body.innerHTML = "<p id=heading>Ready" };
</script>"""
_TIME_OF_HEADING = """new MutationObserver(() => {
  if (document.getElementById("heading")) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
_EDIT = """async ([id, value]) => {
  const input = document.getElementById(id), started = performance.now();
  const shown = new Promise((resolve) => new MutationObserver(resolve).observe(input, { attributeFilter: ["value"] }));
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await shown;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (performance.now() - started) / 1000;
}"""


def measure(scratch: Path) -> Iterator[Row]:
    made = workbench_site([], Options(workbench=True), Home("Benchmark"))
    if made.missing:
        raise SystemExit(made.missing)
    site = scratch / "workbench-site"
    for name, content in (made.files | _bare_files()).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    shutil.copytree(PACKAGE / "assets", site / ASSETS)
    size = sum(map(len, made.files.values())) + sum(path.stat().st_size for path in site.glob(f"{ASSETS}/workbench*"))
    yield Row("The Workbench's download, from a server that compresses nothing", f"{size / 1e6:.1f} MB")

    with serving(site) as address, chromium() as browser:
        ours, bare = medians(
            lambda: _ready(browser, f"{address}workbench/"), lambda: _ready(browser, f"{address}bare/"), runs=3
        )
        beside = f"Pyodide starts and imports NumPy: {seconds(bare)}"
        yield Row("The Workbench is ready, with an empty cache", seconds(ours), beside, f"{ours / bare:.2f}x")
        yield Row("An edit is shown, with 10 issues of 7 options", seconds(_edit(browser, f"{address}workbench/")))


def _bare_files() -> dict[str, bytes]:
    """Pyodide as npm gives it, and the files of NumPy's wheel."""
    numpy = {name: content for name, content in bundling.libraries().items() if name.startswith("numpy")}
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in numpy.items():
            archive.writestr(name, content)
    own = {"numpy-2-py3-none-any.whl": wheel.getvalue(), "worker.mjs": _BARE_WORKER.encode()}
    files = bundling.pyodide() | own | {"index.html": _BARE_PAGE.encode()}
    return {f"bare/{name}": content for name, content in files.items()}


def _ready(browser: Browser, address: str) -> float:
    with browser.new_context() as context:
        context.add_init_script(_TIME_OF_HEADING)
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("#heading", timeout=120_000)
        return float(page.evaluate("readyAt")) / 1000


def _edit(browser: Browser, address: str) -> float:
    """From a keystroke to the frame that shows its plot and sentences, with a story and briefs of ordinary length."""
    dice = random.Random(0)
    rows = ["Issue\tOption\tBuyer\tSeller"]
    for issue in range(1, 11):
        rising, falling = (sorted(dice.sample(range(20 * issue), 7)) for _ in range(2))
        rows += [f"Issue {issue}\tChoice {n + 1}\t{rising[n]}\t{falling[-1 - n]}" for n in range(7)]
    rows.append("No deal\t\t300\t300")
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.goto(address)
        page.get_by_label("Paste cells").fill("\n".join(rows))
        page.get_by_role("button", name="Read the cells").click()
        page.get_by_role("button", name="go on").click()
        page.get_by_role("button", name="Story", exact=True).click()
        for field in ("story", "roles.0.brief", "roles.1.brief"):
            page.locator(f"[id='{field}']").fill("Both sides have much to gain from a deal. " * 25)
        page.get_by_role("button", name="Points", exact=True).click()
        page.wait_for_selector("#app[aria-busy=false] #plot")
        delays = [page.evaluate(_EDIT, [f"issues.{n % 10}.options.3.points.0", str(200 + n)]) for n in range(15)]
    return float(statistics.median(delays))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        for row in measure(Path(directory)):
            print(row, flush=True)
