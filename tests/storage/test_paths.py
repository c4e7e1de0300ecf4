from pathlib import Path

import pytest

from tests.helpers import seeded
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import export_game


@pytest.mark.parametrize("name", ["games.db", "games.db-journal", "settings.toml", "themes/a.tcss"])
@pytest.mark.parametrize("way", ["direct", "link", "hard link", "dots"])
def test_an_export_never_lands_on_the_games_own_files(home, tmp_path, symlink, name, way):
    own = target = home / name
    own.parent.mkdir(exist_ok=True)
    own.write_text("precious")
    if way == "dots":
        target = home / ".." / home.name / name
    elif way != "direct":
        target = tmp_path / "game.txt"
        symlink(target, own) if way == "link" else target.hardlink_to(own)
    with pytest.raises(StorageError, match="its own data"):
        export_game(seeded(), target, overwrite=True)
    assert own.read_text() == target.read_text() == "precious"


@pytest.mark.parametrize("used", ["Library/Application Support", "xdg"])
@pytest.mark.parametrize("offered", ["Library/Application Support", "xdg"])
def test_on_a_mac_the_folder_with_the_games_stays_in_use(tmp_path, monkeypatch, used, offered):
    monkeypatch.delenv("TILE_TUI_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg"))
    monkeypatch.setattr(
        "tile_tui.storage.paths.user_config_path", lambda name, **_: tmp_path / offered / name
    )
    monkeypatch.setattr("sys.platform", "darwin")
    folder = tmp_path / used / "tile-tui"
    folder.mkdir(parents=True)
    (folder / "games.db").touch()
    assert paths.home() == folder
