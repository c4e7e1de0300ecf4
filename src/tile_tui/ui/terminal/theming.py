"""Turning a theme's TCSS file into a Textual theme and a stylesheet source."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from textual.color import Color
from textual.css.stylesheet import Stylesheet, StylesheetParseError
from textual.css.tokenizer import TokenError
from textual.theme import BUILTIN_THEMES, Theme

from tile_tui.game.text import decode, unify_spacing, unreadable
from tile_tui.storage.files import StorageError, read_limited
from tile_tui.storage.paths import BUILT_IN_THEMES, DEFAULT_THEME, built_in_theme, theme_files
from tile_tui.ui.terminal.abilities import Depth

VERSION = 1

_COLOUR_VARIABLES = (
    *("background", "surface", "panel", "foreground", "muted"),
    *("accent", "success", "warning", "error"),
)
_MOST_CHARACTERS = 50_000
_MOST_VARIABLES = 1000
_MOST_SELECTORS = 5000
_COMMENT = re.compile(r"/\*.*?\*/|(?P<unclosed>/\*.*)", re.DOTALL)
_VARIABLE = re.compile(r"(?<![^\s;}])\$([\w-]+):[ \t]*([^;\n]*)")


class ThemeError(Exception):
    """A theme that cannot be used. The message names the file and the line."""


class LoadedTheme(NamedTuple):
    theme: Theme
    css: str


def usable_theme(name: str, depth: Depth) -> str:
    """The theme to draw with: the chosen one, unless the terminal lacks the colours for it."""
    if depth is Depth.NONE:
        return "mono"
    return "terminal" if depth is Depth.SIXTEEN and name != "mono" else name


def load_built_in(name: str) -> LoadedTheme:
    css = built_in_theme(name).read_text(encoding="utf-8")
    return LoadedTheme(_textual_theme(_variables(css, {})), _without_variables(css))


def load_theme(name: str) -> LoadedTheme:
    """A player's theme is laid over a built-in one, so it need only say what differs."""
    path = theme_files().get(name)
    if path is None:
        raise ThemeError(f"There is no theme {name} any more")
    if name in BUILT_IN_THEMES and path == built_in_theme(name):
        return load_built_in(name)
    try:
        css = unify_spacing(decode(read_limited(path, 1)))
    except StorageError as error:
        raise ThemeError(error) from None
    except UnicodeError as error:
        raise ThemeError(f"{path}: {unreadable(error)}") from None
    if (stated := re.search(r"tile-tui theme ([0-9]{1,9})", css)) and int(stated[1]) > VERSION:
        raise ThemeError(
            f"{_place(path, css, stated.start())}: format {stated[1]} needs a newer release"
        )
    _check_limits(css, path)

    base = load_built_in(name if name in BUILT_IN_THEMES else DEFAULT_THEME)
    variables = _variables(css, base.theme.variables, path)
    rules = _without_variables(css)
    theme = _textual_theme(variables)
    _check(rules, theme, path)
    return LoadedTheme(theme, f"{base.css}\n{rules}")


def _check_limits(css: str, path: Path) -> None:
    """Textual expands variables and nested rules, so a short file can take hours to parse."""
    if len(css) > _MOST_CHARACTERS or css.count("$") > _MOST_VARIABLES:
        limits = f"{_MOST_CHARACTERS:,} characters or {_MOST_VARIABLES:,} uses of variables"
        raise ThemeError(f"{path} is past the limit of {limits}")
    copies, selectors = [1], 0
    for text, end in re.findall(r"([^{};]*)([{};]|$)", _COMMENT.sub(_blank, css)):
        if end == "{":
            copies.append(copies[-1] * (text.count(",") + 1))
            selectors += copies[-1] * (len(copies) - 1)
        elif end == "}" and len(copies) > 1:
            copies.pop()
    if selectors > _MOST_SELECTORS:
        raise ThemeError(f"{path} expands past the limit of {_MOST_SELECTORS:,} selectors")


def _blank(found: re.Match[str]) -> str:
    """Spaces in place of a match, so that lines keep their numbers."""
    return found[0] if found.lastgroup == "unclosed" else re.sub(r"[^\n]", " ", found[0])


def _without_variables(css: str) -> str:
    """Textual appends to a variable that is defined twice, so only the `Theme` defines them."""
    return re.sub(f"{_VARIABLE.pattern};?", _blank, _COMMENT.sub(_blank, css))


def _place(path: Path | None, css: str, offset: int) -> str:
    line = css.count("\n", 0, offset) + 1
    return f"{path}, line {line}"


def _variables(css: str, inherited: dict[str, str], path: Path | None = None) -> dict[str, str]:
    """The file's variables. TCSS keeps them to one file, but the whole app needs them."""
    variables = dict(inherited)
    for found in _VARIABLE.finditer(_COMMENT.sub(_blank, css)):
        name = found[1]
        value = re.sub(
            r"\$([\w-]+)", lambda used: variables.get(used[1], used[0]), found[2]
        ).strip()
        if len(value) > 200:
            raise ThemeError(f"{_place(path, css, found.start())}: ${name} is too long")
        is_terminals_own = name == "background" and value.lower() == "transparent"
        variables[name] = "ansi_default" if is_terminals_own else value.lower()
        if path and (problem := _problem_with(name, value.lower())):
            raise ThemeError(f"{_place(path, css, found.start())}: ${name} {problem}")
    return variables


def _problem_with(name: str, value: str) -> str | None:
    probe = Stylesheet()
    try:
        if name in _COLOUR_VARIABLES or name in _textual_colour_names():
            Color.parse(value)
            probe.add_source(f"Probe {{ color: {value}; }}")
        elif name.endswith("-style"):
            probe.add_source(f"Probe {{ text-style: {value}; }}")
        else:
            probe.add_source(f"$probe: {value};")
        probe.parse()
    except Exception:  # Textual raises many unrelated types for bad TCSS.
        return f"cannot be '{value}'"
    return None


@cache
def _textual_colour_names() -> set[str]:
    names = BUILTIN_THEMES["textual-dark"].to_color_system().generate()
    return {name for name in names if not name.endswith("-style")}


def _textual_theme(variables: dict[str, str]) -> Theme:
    background = Color.parse(variables["background"])
    ansi = background.ansi is not None
    return Theme(
        name=f"tile-tui-{hash(frozenset(variables.items())):x}",
        primary=variables["accent"],
        accent=variables["accent"],
        success=variables["success"],
        warning=variables["warning"],
        error=variables["error"],
        foreground=variables["foreground"],
        background=variables["background"],
        surface=variables["surface"],
        panel=variables["panel"],
        dark=background.brightness < 0.5,
        ansi=ansi,
        variables=BUILTIN_THEMES["ansi-dark"].variables | variables if ansi else variables,
    )


def _check(rules: str, theme: Theme, path: Path) -> None:
    """Parse in a scratch stylesheet, because bad TCSS in the real one ends the app."""
    scratch = Stylesheet(variables=theme.to_color_system().generate() | theme.variables)
    scratch.add_source(rules)
    last_line = rules.rstrip().count("\n") + 1
    try:
        scratch.parse()
    except StylesheetParseError as error:
        token, message = next(problem for rule in error.errors.rules for problem in rule.errors)
        cause = re.sub(r"\[/?[bi]?\]", "", str(getattr(message, "summary", message)))
        line = (token.referenced_by or token).location[0] + 1
        raise ThemeError(f"{path}, line {line}: {cause}") from None
    except TokenError as error:
        cause = str(error).partition("\n")[0]
        raise ThemeError(f"{path}, line {min(error.start[0], last_line)}: {cause}") from None
    except Exception as error:  # Textual raises many unrelated types for bad TCSS.
        raise ThemeError(f"{path}, line {last_line} or before: {error}") from None
