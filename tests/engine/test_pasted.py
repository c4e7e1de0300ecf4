import json
import re

import pytest

from tile_tui.engine import Board, PositionError


def web_tile(x, y, value):
    return {"position": {"x": x, "y": y}, "value": value}


COLUMNS = [
    [None, web_tile(0, 1, 2), None],
    [None] * 3,
    [web_tile(2, 0, 4), None, web_tile(2, 2, 8)],
]
WEB = json.dumps({"grid": {"size": 3, "cells": COLUMNS}, "score": 16, "over": False})
FULL = "|".join(["2 4 8 16"] * 4)
OPENING = "2 4 . .|. . . .|. . . .|. . . ."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2,,4|,2,8|2,4,", "2 . 4|. 2 8|2 4 ."),
        ("2\t\t4\r\n\t2\t8\r\n2\t4\t\r\n", "2 . 4|. 2 8|2 4 ."),
        ("\t\t\n\t2\t\n\t\t", ". . .|. 2 .|. . ."),
        ("\t2\t4\n\t4\t8\n\t2\t4", ". 2 4|. 4 8|. 2 4"),
        ("2,4,,\n,,,\n,,,\n,,,", OPENING),
        ("2;;4\n;;8\n;2;", "2 . 4|. . 8|. 2 ."),
        ("2,4,8,\n4,8,16,\n2,32,64,\n128,256,512,", "2 4 8 .|4 8 16 .|2 32 64 .|128 256 512 ."),
        ("2,4,8,16\n" * 4 + ",,,\n,,,\n", FULL),
        (";;;\n" + "2;4;8;16\n" * 4, FULL),
        ("2,4,8,16,\n" * 4, FULL),
        ("2,4,8,16,\n" * 3 + "2,4,8,16", FULL),
        ("2,0,4,\n,2,8,\n2,4,8,\n2,4,8,", "2 . 4 .|. 2 8 .|2 4 8 .|2 4 8 ."),
        ("2.0,0.0,\n4.00,256.0,", "2 .|4 256"),
        ("```text\n2 4\n8 .\n```\n", "2 4|8 ."),
        ("```\n1200000000000000\n```", OPENING),
        ("2,0;4,0\n0,0;8,00", "2 4|. 8"),
        ("2,0;\n0,4;", "2 .|. 4"),
        ("`2 4|8 .`", "2 4|8 ."),
        ("https://2048verse.com/p/123045006", "2 4 8|. 16 32|. . 64"),
        ("ffff12341230ffff", "2 4 8 16|2 4 8 ."),
        ("0x123f045f006fffff", "2 4 8|. 16 32|. . 64"),
        ("123400000005FFFF", "2 4 8 16|. . . .|. . . 32"),
        ("f00000000000ffff", "32768 . . .|. . . .|. . . .|32768 32768 32768 32768"),
        ("2,4,8,16,2,4,8,16,", "2 4 8|16 2 4|8 16 ."),
        ("1024 1233 2345 3456", "2 . 4 16|2 4 8 8|4 8 16 32|8 16 32 64"),
        ("128 256 002", "2 4 256|4 32 64|. . 4"),
        ("2,0,|0,0,|0,4,", "2 .|. .|. 4"),
        ("\t2 4\n\t8 16\n\t", "2 4|8 16"),
        ("2 4, 8|16, 2 4", "2 4 8|16 2 4"),
        ("2,128|4,256", "2 128|4 256"),
        ("2 4 8 16", "2 4|8 16"),
        ("1024 2048 4096 8192", "1024 2048|4096 8192"),
        ("[2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", OPENING),
        ("2,4,8,16,", "2 4|8 16"),
        ("2,,8,", "2 .|8 ."),
        ("[\n 2,\n 4,\n 8,\n 0\n]", "2 4|8 ."),
        ('[[2, null, 4], [0, "x2", "/2"]]', "2 . 4|. x2 /2"),
        ("[\n  [\n    2,\n    4\n  ],\n  [\n    8,\n    0\n  ]\n]", "2 4|8 ."),
        ("[[ 2  4]\n [ 8 16]]", "2 4|8 16"),
        ("2 4; 8 16;", "2 4|8 16"),
        ("2,4;8,16", "2 4|8 16"),
        ("2 4/2 8", "2 4|2 8"),
        ("2 4 / 2 8", "2 4|2 8"),
        ("2 /2//2 8", "2 /2|/2 8"),
        ("2 /2 4 8", "2 /2|4 8"),
        ("2 4 /4 8", "2 4|4 8"),
        ("2 4 /2 8\n2 4 /2 8", "2 4 /2 8|2 4 /2 8"),
        ('[2, 4, "/2", 8]', "2 4|/2 8"),
        ("2,0\t4,0\t0,0\t16,0\r\n" * 4, "|".join(["2 4 . 16"] * 4)),
        ("2,00\t\t\n\t4,00\t\n\t\t", "2 . .|. 4 .|. . ."),
        ("2,0;;\n4,0;;\n;;", "2 . .|4 . .|. . ."),
        ('"2,0";"4,0"\n"0,0";"8,0"', "2 4|. 8"),
        ("| 2,0 | 4,0 |\n|---|---|\n| 0,0 | 8,0 |", "2 4|. 8"),
        ("\t2,0\n\t4,0", "2 .|4 ."),
        ("2,0 | 4,0\n--- | ---\n0,0 | 8,0", "2 4|. 8"),
        ("2,0|4,0\n0,0|8,0", "2 .|4 .|. .|8 ."),
        ("2,0|4,0", "2 .|4 ."),
        ("2,\t0\n4,\t0", "2 .|4 ."),
        ("| | | | |\n|---|:-:|---|--:|\n" + "| 2 | 4 | 8 | 16 |\n" * 4, FULL),
        ("\n|||\r\n|-|-|\r\n| | |\r\n|2|4|\r\n", ". .|2 4"),
        ("| . | . |\n|---|---|\n| 2 | 4 |", ". .|2 4"),
        ("| | |\n|---|---|\n| 2 | 4 |\n|---|---|", ". .|2 4"),
        ("array([[2, 4], [0, 8]])", "2 4|. 8"),
        ("np.array([[2, 4],\n       [0, 8]],\n      dtype=np.uint16)", "2 4|. 8"),
        ("array([[ 2.,  4.],\n       [ 0., 16.]], dtype=float32)", "2 4|. 16"),
        ("array([2, 4, 0, 8])", "2 4|. 8"),
        ("2,4,8,|4,8,2,|2,2,4,|2,2,2,", "2 4 8 .|4 8 2 .|2 2 4 .|2 2 2 ."),
        ("|2 4|\n|8 16|", "2 4|8 16"),
        ("+---+---+\n| 2 |   |\n+---+---+\n|   | 4 |\n+---+---+", "2 .|. 4"),
        ("│ 2 │ /2 │\n│ 4 │ 8 │", "2 /2|4 8"),
        ("1200 0000 0000 0000", OPENING),
        ("1200/0000/0000/0000", OPENING),
        ("1200|0000|0000|0000", OPENING),
        ("120\n000\n00a", "2 4 .|. . .|. . 1024"),
        ("12000003", "2 4 . .|. . . 8"),
        ("120000000003", "2 4 . .|. . . .|. . . 8"),
        ("16K 128k|1M .", "16384 131072|1048576 ."),
        ("65k 131K|262k .", "65536 131072|262144 ."),
        ("0x1200000000000000", OPENING),
        ("0X000000000000001G", ". . . .|. . . .|. . . .|. . 2 65536"),
        ("hgfeabcd00000001", "131072 65536 32768 16384|1024 2048 4096 8192|. . . .|. . . 2"),
        *((form, ". . 4|2 . .|. . 8") for form in (WEB, f"'{WEB}'", json.dumps(WEB))),
        ("２，４｜８，０", "2 4|8 ."),
    ],
)
def test_positions_as_people_type_them(typed, meant):
    assert str(Board.parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("1,024 2|2,048 4", "as in '1024 2|4 .'"),
        ("2,16,384|2,2,2", "'16,384' could be"),
        ("2,4,|8,16,", "2x3 with its blank edges, and 2x2 without them"),
        ("2,,4,|,2,8,|2,4,,", "3x4 with its blank edges, and 3x3 without them"),
        ("2,4,8,\n" * 4 + ",,,", "5x4 with its blank edges, and 4x3 without them"),
        ("2,4,8,16,\n" * 4 + ",,,,", "5x5 with its blank edges, and 4x4 without them"),
        ("1.024 2|2.000 4", "'1.024' is not a tile"),
        ("2 4 8 16 2 4", "rows such as"),
        ("2,,4|2,8", "row 2 has 2 cells"),
        ("board = [[2, 4], [0, 8]]", "'board' is not a tile"),
        ("2 4|8", "rows such as"),
        ("128 256 512", "list of 3 cells"),
        ("1024 2048 4096 8191", "8191 is not a tile"),
        ("3K 2|2 2", "3K is not a tile"),
        ("2 .|" * 9999, "limit of 10,000 characters"),
        (";1" * 4900, "a board of 70x70 is outside the limits"),
        ("4 0 0 0 /2 0 0 0 /2 0 0 0 /2 4 8 0", "'/2' could be a gate"),
        ("4 0 0 0 /2 0 0 0 /4 0 0 0 /2 4 8 0\n", "'/2' could be a gate"),
        ("2,4,/2,8", "'/2' could be a gate"),
        ("2,0 4,0\n0,0 8,0", "'2,0 4,0' could be decimal signs"),
        ("2,0\t4,0|0,0\t8,0", "could be decimal signs"),
        ('"2,0","4,0"\n"0,0","8,0"', "could be decimal signs"),
        ("2,000\t4,000\n0,000\t8,000", "'2.000' is not a tile"),
        ("| | | | |\n|-|-|-|-|\n" + "|2|4|8|16|\n" * 3, "header could be a row"),
        ("2. 4|8. 2", "'2.' is not a tile"),
        ("0x1202343568", "10 characters after its 0x"),
        ("0x12000000000000", "14 characters after its 0x"),
        ("undefined", "is a word"),
        ("password1", "is a word"),
        ("66k 2|2 2", "66k is not a tile"),
        ("1024 2048 1233 2345", "1233 is not a tile"),
        (WEB.replace("[null, null, null]", "[null]"), "not a whole gameState"),
        (WEB[:-40], "not a whole gameState"),
    ],
    ids=lambda text: re.sub("[^a-zA-Z0-9]+", " ", text[:20]),
)
def test_what_is_unclear_is_refused_with_the_right_form(typed, told):
    with pytest.raises(PositionError) as refusal:
        Board.parse(typed)
    assert told in str(refusal.value)


def test_exponents_are_read_only_when_asked_for():
    assert str(Board.parse("[[0,1],[11,3]]", exponents=True)) == ". 2|2048 8"
    assert Board.parse(WEB, exponents=True) == Board.parse(WEB)
    assert str(Board.parse("40 x2|. 0", exponents=True)) == f"{1 << 40} x2|. ."
    for exponent in ("10001", "16384"):
        with pytest.raises(PositionError, match=f"'{exponent}' is past the limit of 10000"):
            Board.parse(f"{exponent} 0|0 0", exponents=True)


@pytest.mark.parametrize("typed", ["2 _ _|_ 4 _", "2,_,_,\n_,4,_,", "[[2, _, _], [_, 4, _]]"])
def test_an_underscore_is_an_empty_cell(typed):
    assert str(Board.parse(typed)) == "2 . .|. 4 ."
