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


def test_a_hook_s_filter_is_run_in_every_build(tmp_path):
    project(tmp_path, hooks=["hooks.py"], theme={"custom_dir": "overrides"})
    write(tmp_path / "overrides", {"main.html": "{{ 'edition' | numbered }}"})
    for number in ("1", "22"):
        hook = f"def on_env(env, **_):\n    env.filters['numbered'] = lambda text: text + ' {number}'\n"
        write(tmp_path, {"hooks.py": hook})
        assert (built(tmp_path) / "index.html").read_text() == f"edition {number}"


def test_an_edited_override_shows_in_the_next_build(tmp_path):
    project(tmp_path, theme={"custom_dir": "overrides"})
    for text in ("First", "Other"):
        write(tmp_path / "overrides", {"main.html": text})
        assert (built(tmp_path) / "index.html").read_text() == text
