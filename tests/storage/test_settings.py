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


def test_damaged_settings_are_set_aside(home):
    settings, (warning,) = stored(b'{"format": 1, "theme": "plaid"}')
    assert settings == Settings() and "plaid" in warning
    assert b"plaid" in (home / "settings.json.damaged-1").read_bytes()


def test_newer_settings_are_neither_used_nor_overwritten():
    newer = b'{"format": 3, "ascii": true}'
    settings, (warning,) = stored(newer)
    assert settings == Settings() and "settings.json` is from a newer version" in warning
    assert "format 3" in save_settings(settings)
    assert settings_path().read_bytes() == newer
