"""A JSON Schema of the pack format, for editors. It knows the plain spellings only."""

from typing import Any

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.system import System
from s3tui.packs.edits import ADD, FIXED_KEYS, REMOVE
from s3tui.packs.explanations import (
    EDIT_ADD,
    EDIT_REMOVE,
    EXTENDS,
    NARRATION,
    PATCHES,
    PATCHES_WITHIN,
    REMOVE_KEYS,
    WORDS,
    explain_key,
    explain_table,
    written_keys,
)
from s3tui.packs.linker import tables_of
from s3tui.packs.narration import SENTENCES
from s3tui.packs.pack import FORMAT, Header
from s3tui.packs.shapes import (
    Either,
    Fixed,
    Keyed,
    Many,
    Number,
    OneOf,
    Shape,
    Table,
    Text,
    clears,
    keys_of,
)
from s3tui.systems import load_system, system_ids

Schema = dict[str, Any]


def pack_schema() -> Schema:
    """Returns the JSON Schema of a pack's file, with a branch for each game system."""
    definitions: Schema = {}
    writers = [_SchemaWriter(load_system(name), definitions) for name in system_ids()]
    header = writers[0].properties(Header)
    header["format"] = {"const": FORMAT, "description": header["format"]["description"]}
    header["system"]["enum"] = list(system_ids())
    narration = {"$ref": "#/$defs/narration"}
    definitions["narration"] = {
        "type": "object",
        "description": NARRATION,
        "additionalProperties": {"anyOf": [writers[0].of(SENTENCES), narration]},
    }
    shared = {"$schema": {"type": "string"}, **header, "narration": narration}
    branches = []
    for writer in writers:
        name = writer.system.id
        tables = {
            table: {"type": "object", "additionalProperties": writer.table(spec)}
            for table, spec in tables_of(writer.system).items()
        }
        tables["patches"] = {
            "type": "object",
            "description": PATCHES,
            "propertyNames": {"enum": list(tables)},
            "additionalProperties": {"type": "object", "additionalProperties": {"type": "object"}},
        }
        tables["patches_within"] = {
            "type": "object",
            "description": PATCHES_WITHIN,
            "additionalProperties": {"$ref": f"#/$defs/{name}/properties/patches"},
        }
        chosen = {"properties": {"system": {"const": name}}, "required": ["system"]}
        # Only one file of a folder has the header, so the others could be of any system.
        unnamed = {"required": ["id"], "not": {"required": ["system"]}}
        body = {"properties": dict.fromkeys(shared, True) | tables, "additionalProperties": False}
        definitions[name] = body
        branches.append(
            {
                "if": {"anyOf": [chosen, unnamed]} if name == "s3" else chosen,
                "then": {"$ref": f"#/$defs/{name}"},
            }
        )
    headed = {"anyOf": [{"required": ["id"]}, {"required": ["system"]}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An s3tui pack, or one file of a pack",
        "type": "object",
        "properties": shared,
        "dependentRequired": {"id": ["format", "name"]},
        "allOf": [*branches, {"if": headed, "else": _headerless_schema(writers)}],
        "$defs": definitions,
    }


def _headerless_schema(writers: list["_SchemaWriter"]) -> Schema:
    """The schema for a file with no header, which may suit any system.

    A file that suits none is checked against the first, since a bare `anyOf` would say only that no
    system fits.
    """
    tables = {writer.system.id: {*tables_of(writer.system)} for writer in writers}
    first, *others = tables
    foreign = sorted({table for name in others for table in tables[name]} - tables[first])
    unnamed = {
        "description": "Add `system` to this file, to be told what is wrong with it.",
        "required": ["system"],
    }
    unknown = {"anyOf": [{"required": [table]} for table in foreign]}
    return {
        "if": {"anyOf": [{"$ref": f"#/$defs/{name}"} for name in tables]},
        "else": {"if": unknown, "then": unnamed, "else": {"$ref": f"#/$defs/{first}"}},
    }


class _SchemaWriter:
    """Makes the schemas of one system's types, and adds the named ones to `definitions`."""

    def __init__(self, system: System, definitions: Schema) -> None:
        self.system = system
        self.definitions = definitions

    def of(self, shape: Shape) -> Schema:
        """The schema for values of a shape."""
        match shape:
            case Number(whole, least, most):
                return {"type": "integer" if whole else "number", "minimum": least, "maximum": most}
            case Text(_, least, most, pattern):
                return _without_empty(
                    type="string", minLength=least, maxLength=most, pattern=pattern
                )
            case OneOf(values):
                return {"enum": list(values)}
            case Many(item, least, most):
                each = self.of(item)
                # Anywhere but in a list, a plain table may be merged with one that it extends.
                if isinstance(item, Table) and not issubclass(item.spec, Entry):
                    each |= _required(item.spec)
                return _without_empty(type="array", items=each, minItems=least, maxItems=most)
            case Fixed(items):
                places = [self.of(item) for item in items]
                return _without_empty(
                    type="array", prefixItems=places, minItems=len(places), maxItems=len(places)
                )
            case Keyed():
                return self._keyed(shape)
            case Either(words=words) if words:
                name = f"{self.system.id}.Word"
                if name not in self.definitions:
                    body: Schema = {"description": WORDS}
                    self.definitions[name] = body
                    keys = {key for spec in words.values() for key in keys_of(spec)}
                    body |= {"type": "object", "propertyNames": {"enum": sorted(keys)}}
                    body["anyOf"] = [{"required": [word]} for word in sorted(words)]
                    body["dependentSchemas"] = {w: self.table(words[w]) for w in sorted(words)}
                return {"$ref": f"#/$defs/{name}"}
            case Either(options, optional):
                alternatives = [self.of(option) for option in options]
                if optional:
                    alternatives.append({"enum": [None, ""] if clears(options[0]) else [None]})
                return {"anyOf": alternatives}
            case Table(spec):
                shorthand = getattr(spec, "shorthand", "")
                if shorthand or self._has_ids(spec):
                    return {"anyOf": [self._short_form(spec, shorthand), self.table(spec)]}
                return self.table(spec)
        return {"type": "boolean"}

    def table(self, spec: type) -> Schema:
        """The schema for a struct, as a reference to a definition that is added on first use."""
        kinds = {kind: a.scenario_type for kind, a in self.system.activities.items()}
        if issubclass(spec, Scenario) and spec not in kinds.values():
            return {"anyOf": [self.table(t) for t in kinds.values() if issubclass(t, spec)]}
        name = f"{self.system.id}.{spec.__name__}"
        if name not in self.definitions:
            body = self.definitions[name] = _without_empty(
                type="object", description=explain_table(spec)
            )
            properties = _removal_of_keys(spec) | self.properties(spec, editable=True)
            body |= {"properties": properties, "additionalProperties": False}
            if issubclass(spec, Scenario):
                body["properties"]["kind"]["enum"] = [k for k, t in kinds.items() if t is spec]
            if self._has_ids(spec):
                body["properties"]["extends"] = {"type": "string", "description": EXTENDS}
                body |= {"if": {"required": ["extends"]}, "else": _required(spec)}
            elif issubclass(spec, Entry):
                body |= _required(spec)
        return {"$ref": f"#/$defs/{name}"}

    def properties(self, spec: type, editable: bool = False) -> Schema:
        """The schema of each key that an author may write in a struct, by name."""
        of = self._editable if editable else self.of
        return {
            key.name: of(key.shape) | _without_empty(description=explain_key(spec, key))
            for key in written_keys(spec)
        }

    def _editable(self, shape: Shape) -> Schema:
        """The schema for a value that may be inherited, so that a list may be an edit of one."""
        schema = self.of(shape)
        if isinstance(shape, Either) and isinstance(shape.options[0], Many):
            schema["anyOf"][0] = self._editable(shape.options[0])
        elif isinstance(shape, Many):
            # Each keyword applies to one of the two types, so errors stay as exact as for a list.
            added = {"type": "array", "items": schema["items"], "description": EDIT_ADD}
            schema |= {
                "type": ["array", "object"],
                "properties": {ADD: added, REMOVE: {"type": "array", "description": EDIT_REMOVE}},
                "additionalProperties": False,
                "minProperties": 1,
            }
        return schema

    def _keyed(self, shape: Keyed) -> Schema:
        """The schema for a table whose keys the author chooses, or lists under `remove`."""
        key, item = self.of(shape.key), self._editable(shape.item)
        removal: Schema = {"type": "array", "items": key, "description": REMOVE_KEYS}
        if isinstance(shape.key, Text):
            removal = {"anyOf": [removal, item]}
        names = {"if": {"const": REMOVE}, "else": key}
        return _without_empty(
            type="object",
            propertyNames=None if isinstance(shape.key, Number) else names,
            properties={REMOVE: removal},
            additionalProperties=item,
            minProperties=shape.least,
            maxProperties=shape.most,
        )

    def _has_ids(self, spec: type) -> bool:
        """Whether entries of this type can be referred to by ID."""
        in_table = issubclass(spec, Entry) and spec in tables_of(self.system).values()
        return in_table or issubclass(spec, Scenario)

    def _short_form(self, spec: type, shorthand: str) -> Schema:
        """The schema for the ID or shorthand that may be written in place of a whole table."""
        shapes = [key.shape for key in written_keys(spec) if key.name == shorthand]
        return self.of(shapes[0]) if shapes and isinstance(shapes[0], OneOf) else {"type": "string"}


def _removal_of_keys(spec: type) -> Schema:
    """The schema of a struct's `remove`, by name, unless it has no key that can be removed."""
    fixed = FIXED_KEYS if issubclass(spec, Entry) else ()
    names = [key.name for key in written_keys(spec) if not key.required and key.name not in fixed]
    removal = {"type": "array", "items": {"enum": names}, "description": REMOVE_KEYS}
    return {REMOVE: removal} if names else {}


def _required(spec: type) -> Schema:
    """A schema that lists the keys that an author must give for a struct."""
    # Where only one kind of scenario will do, it goes without saying.
    keys = [key.name for key in written_keys(spec) if key.required]
    return {"required": [key for key in keys if key != "kind" or not issubclass(spec, Scenario)]}


def _without_empty(**keywords: Any) -> Schema:
    """A schema of the keywords whose values are not None, zero or empty."""
    return {name: value for name, value in keywords.items() if value}
