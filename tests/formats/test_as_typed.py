"""Words in `_info.yaml` that YAML would quietly change."""

import pytest
import yaml

import hani_catalog
from hani_catalog.formats import negmas_yaml
from tests.scenario_kit import findings, flat, run


def with_info(tmp_path, text):
    return flat(tmp_path / "Flat", files={"_info.yaml": text})


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("title: Flat #2", "Flat #2"),
        ("title: Your #1 flat, not #2  \r\n", "Your #1 flat, not #2"),
        ("title: Flat #2 # rename this", "Flat #2"),
        ("title: &name Café 🏠\n  at #10", "Café 🏠 at #10"),
    ],
)
def test_a_number_sign_is_kept_and_fix_quotes_it(tmp_path, line, title):
    folder = with_info(tmp_path, line)
    assert hani_catalog.load(folder).title == title
    assert [rule for rule, _, _ in findings(folder)] == ["hash-in-text"]
    assert run("check", "--fix", "--strict", folder).exit_code == 0
    assert yaml.safe_load((folder / "_info.yaml").read_bytes()) == {"title": title}


@pytest.mark.parametrize(
    "line", ["tags: #beginner #housing", "title: Flat #todo", "title: Flat # 2", "tags: [a #1\n  ]", "title: #1 flat"]
)
def test_any_other_hash_is_reported_and_not_published(tmp_path, line):
    folder = with_info(tmp_path, line)
    assert findings(folder) == [("hash-in-text", "_info.yaml", 1)]
    assert "#" not in repr(hani_catalog.load(folder).info)


@pytest.mark.parametrize(
    "line",
    [
        *("title: Flat # 2 rooms", "title: Flat  #2", "title: 'Flat' #2", "title: 'Flat #2'", "title: C#2", "#title"),
        *("publish: true #for now", "n_issue_columns: 2 #wide", "hints: #later\n  tenant: [a]", "title: |\n  Flat #2"),
    ],
)
def test_a_plain_comment_or_a_safe_hash_passes(tmp_path, line):
    assert findings(with_info(tmp_path, line)) == []


@pytest.mark.parametrize("key", ["evaluation", "composition"])
@pytest.mark.parametrize("word", ["1.10", "1.5", "007", "+5", ".5", "No", "True", "9:30", "2027-01-05", "'1.10'", "a"])
def test_a_kept_key_is_written_as_it_was_typed(tmp_path, key, word):
    text = f"{key}: {{{word}: [{word}]}}\n"
    scenario = hani_catalog.load(with_info(tmp_path, text))
    written = negmas_yaml.write(scenario, private=True)["_info.yaml"]
    assert yaml.safe_load(written) == yaml.safe_load(text)
    assert yaml.load(written, yaml.BaseLoader) == yaml.load(text, yaml.BaseLoader)
