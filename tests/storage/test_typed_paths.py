import os
import sys

import pytest

from tile_tui.storage.game_files import completed_path, typed_path


def test_a_path_is_read_as_terminals_drop_it(tmp_path):
    path = tmp_path / "my game #2.txt"
    forms = [f"{path} ", f"'{path}' ", f'"{path}"', path.as_uri()]
    forms.append(path.as_uri().replace("%23", "#"))
    forms.append(f"& '{path}'" if sys.platform == "win32" else str(path).replace(" ", "\\ "))
    assert [typed_path(form) for form in forms] == [path] * len(forms)


@pytest.mark.parametrize("name", ["it's.txt", "'quoted'"])
def test_a_name_with_quotes_of_its_own_is_still_found(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()
    assert typed_path(name).exists()


def test_a_name_is_completed_to_the_first_file_or_folder_that_fits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games").mkdir()
    for name in (".hidden", "one.txt", "two [b].txt"):
        (tmp_path / "games" / name).touch()
    folder = f"games{os.sep}"
    typed = {
        "": None,
        "g": folder,
        folder: f"{folder}one.txt",
        f"{folder}t": f"{folder}two [b].txt",
    }
    assert {text: completed_path(text) for text in typed} == typed
    assert completed_path(f"nowhere{os.sep}a") is None
