import json
import tomllib

import pytest

from s3tui.engine.errors import BadInput
from s3tui.packs.lines import json_keys, toml_keys
from tests.packing import FORMAT_ONE, library_of

TOML = FORMAT_ONE.read_text(encoding="utf-8")
JSON = json.dumps(tomllib.loads(TOML), indent=1, ensure_ascii=False)


def loaded(path, data):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    (pack,) = library_of(path).packs
    return pack.description, pack.scenarios, pack.adventures


@pytest.mark.parametrize(
    ("name", "text"), [("a.toml", TOML), ("a.JSON", JSON)], ids=["toml", "json"]
)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" = ", "\xa0=\u3000").replace('": ', '":\xa0'),
        lambda text: text.replace('"Farmer"', '" Farmer\\t"').replace('"apron",', '" Apron ",'),
        lambda text: text.replace('"animal_handling"', '"Animal Handling"').replace(
            "melee", "MELEE"
        ),
        lambda text: text.replace("fortitude", "Fortitude").replace("round_limit", "round-limit"),
        lambda text: text.replace("evasion", "reflex").replace("20", "20.0"),
    ],
)
def test_files_as_people_save_them(tmp_path, name, text, saved):
    assert loaded(tmp_path / name, saved(text)) == loaded(tmp_path / "clean.toml", TOML)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.toml", 'format = 1\nname = "Café"'.encode("cp1252"), ":2: this is not Unicode"),
        ("a.toml", "", "the pack is empty"),
        ("a.toml", "format = 1\nname = “A”", ":2: .*straight quotes"),
        ("a.toml", "format = 1\nname = Guard", ":2: .*put text in quotes"),
        ("a.toml", "[fighters.燕青]", "not ASCII in quotes"),
        ("a.toml", "skills = { Hand to Hand = 1 }", "key with spaces in quotes"),
        ("a.toml", "a = 1\na = 2\n", ":2: .*given twice"),
        ("a.toml", "a = " + "9" * 5000, "too many digits"),
        ("a.toml", "a = " + "[" * 100_000, "limit is 32"),
        ("a.toml", "a." * 100_000 + "a = 1", "limit is 32"),
        ("a.toml", b"#" * 10_000_001, "limit is 10 MB"),
        ("a.json", '{"a":' * 100_000, "limit is 32"),
        ("a.json", '{"a": {"b": 1,\n"b": 2}}', ":2: the key `b` is given twice"),
        ("a.json", '{"a": 1,}', "no comma after the last"),
        ("a.json", "[]", "one JSON object"),
        ("a.json", JSON.replace('"Apron"', '"\\ud800"'), "U\\+D800"),
        ("a.json", JSON.replace('"Apron"', "null"), "cannot be null"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_what_cannot_be_read_is_named(tmp_path, name, data, cause):
    with pytest.raises(BadInput, match=cause):
        loaded(tmp_path / name, data)


def trails(data, trail=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*trail, key)
            yield from trails(value, (*trail, key))


def test_every_key_has_a_place():
    wanted = set(trails(tomllib.loads(TOML)))
    assert {trail for trail, _ in json_keys(JSON)} == wanted
    found = {trail[:end] for trail, _ in toml_keys(TOML) for end in range(1, len(trail) + 1)}
    assert found == wanted


def test_lines_are_not_fooled_by_text_or_comments():
    text = '''a = """
[b]
c = ] # """"  # [d]
[[ e . "f.g" ]]
h = [ # ]
  1.5, { i = 'x]' },
]
[[e."f.g"]]
[e."f.g".j]
k = 1'''
    assert tomllib.loads(text)
    lines = dict(toml_keys(text))
    assert lines["e", "f.g", 0, "h", 1, "i"] == 6
    assert lines["e", "f.g", 1, "j", "k"] == 10
    assert ("b",) not in lines
