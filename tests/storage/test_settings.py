import re

import pytest
from msgspec.structs import replace

from s3tui.storage.settings import Settings, load_settings, save_settings, settings_path


def stored(content):
    settings_path().parent.mkdir()
    settings_path().write_bytes(content)
    warnings = []
    return load_settings(warnings.append), warnings


def test_settings_come_back():
    assert load_settings() == Settings()
    chosen = Settings(theme="light", real_coins=True, keys={"hint": "é"})
    assert save_settings(chosen) is None
    assert load_settings() == chosen


def test_a_file_written_by_hand():
    assert stored(b'\xef\xbb\xbf{"format": 1,\r\n"ascii": true}') == (Settings(ascii=True), [])


def test_settings_that_are_not_json_are_set_aside(home):
    settings, (warning,) = stored(b'{"format": 1,\n"theme": "light",}')
    assert settings == Settings() and "line 2" in warning and "no comma" in warning
    assert b"light" in (home / "settings.json.damaged-1").read_bytes()


def test_spellings():
    text = '{"Theme": " Light", "opponent": "Master", "auto-defense": true, "Keys": {"Hint": "t"}}'
    chosen = Settings(theme="light", opponent="master", auto_defence=True, keys={"hint": "t"})
    assert stored(text.encode("utf-16")) == (chosen, [])


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ('"theme": "plaid"', "`theme` in .* not `plaid`"),
        ('"animation": "no"', "`animation` in .* true or false"),
        ('"ally": "mastr"', "`ally` in .* did you mean `master`"),
        ('"format": null', "`format` in .* expected 1"),
        ('"theem": "light"', "`theem` in .* did you mean `theme`"),
        ('"keys": {"hint": 7}', "`keys.hint` in .* expected text"),
    ],
)
def test_one_wrong_value_is_refused_alone_and_left_to_be_mended(wrong, cause):
    settings, (warning,) = stored(f'{{"ascii": true, {wrong}}}'.encode())
    assert settings == Settings(ascii=True) and re.search(cause, warning)
    save_settings(replace(settings, real_coins=True), ["real_coins"])
    warnings = []
    assert load_settings(warnings.append) == Settings(ascii=True, real_coins=True)
    assert warnings == [warning]


def test_two_copies_keep_each_others_changes():
    save_settings(Settings(theme="light"), ["theme"])
    save_settings(Settings(ascii=True), ["ascii"])
    assert load_settings() == Settings(theme="light", ascii=True)


def test_newer_settings_are_neither_used_nor_overwritten():
    newer = b'{"format": 3, "ascii": true}'
    settings, (warning,) = stored(newer)
    assert settings == Settings() and "settings.json` is from a newer version" in warning
    assert "format 3" in save_settings(settings)
    assert settings_path().read_bytes() == newer


@pytest.mark.parametrize(
    ("text", "ask"),
    [
        (b'{"auto_defence": false}', "always"),
        (b'{"auto_defence": false, "ask": "sometimes"}', "sometimes"),
        (b'{"theme": "light"}', "sometimes"),
    ],
)
def test_whoever_had_auto_defence_off_before_standing_orders_is_still_asked(text, ask):
    assert stored(text)[0].ask == ask
