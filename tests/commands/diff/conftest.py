import pytest

from tests.commands.diff.repository import commit, enter_new_repository
from tests.scenario_kit import flat, run


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The folder of a committed scenario, in a repository that is the working directory."""
    enter_new_repository(tmp_path, monkeypatch)
    folder = flat(tmp_path / "scenarios/Homes/Flat")
    commit()
    return folder


@pytest.fixture
def diff():
    def markdown(*arguments):
        result = run("diff", *(arguments or ["HEAD"]))
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    return markdown
