"""A program written for the released image class still compiles."""

from pathlib import Path


def test_every_released_member_is_there(sh, headers):
    client = Path(__file__).with_name("released_image_class.cpp")
    assert sh(f"g++ -std=c++17 -fsyntax-only -Werror -I'{headers}' '{client}' 2>&1") == ""
