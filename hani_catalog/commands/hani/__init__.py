"""The commands for HANI 0.3.2: `install` and `play`. Nothing here imports HANI."""

from pathlib import Path


def settings_folder() -> Path:
    """Where HANI reads its users, its scenarios and their order."""
    return Path.home() / "negmas" / "hani" / "settings"
