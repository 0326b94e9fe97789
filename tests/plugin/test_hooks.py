"""A site's own hooks work on our pages as on any other."""

from tests.scenario_kit import flat, write
from tests.sites import built, project

HOOKS = """
def on_page_content(html, page, **_):
    return html.replace("Key figures", "Chief figures")

def on_post_page(output, page, **_):
    return output + f"<!-- seen {page.url} -->"
"""


def test_hooks_get_the_whole_page_and_their_changes_stay(tmp_path):
    write(project(tmp_path, hooks=["hooks.py"]), {"hooks.py": HOOKS})
    flat(tmp_path / "scenarios" / "Flat")
    page = (built(tmp_path) / "scenarios/Flat/index.html").read_text()
    assert "Chief figures</h2>" in page
    assert page.endswith("<!-- seen scenarios/Flat/ -->")
