"""Brings the JSON Schema in line with the tables of scene keys.

Each key of a table gets its type, range and default from its rule and its C++ field. The rest of the schema is written
by hand and left as it is: the descriptions, and the keys that the reader takes without a table.
"""

import json
import re
from pathlib import Path
from typing import Any

from headers import Member, SourceError, lower_first, read_cpp_structs, split_list

Json = dict[str, Any]
Rule = dict[str, str]  # the C++ text of each field that it sets

SCHEMA = Path("docs/scene.schema.json")
KEYS = Path("src/scene/keys.hpp")

# The definitions that hold a table's keys, where that is not just the one of its own name. References go to the first.
DEFINITIONS = {
    "WorldSettings": ["world"],
    "Locks": ["world", "physics"],
    "Material": ["material", "physics", "softBody"],
    "Filter": ["filter", "physics", "character", "softBody"],
    "Field": ["action"],
    "StartingState": ["object"],
    "BodyDef": ["physics"],
    "Hull": ["piece"],
    "Mesh": ["free"],
    "JointFrames": ["frames"],
    "JointDef": ["joint", "link"],
    "Linkage": ["joint", "link"],
    "Fluid": ["action"],
    "VehicleDef": ["vehicle"],
    "WheelDef": ["wheel"],
    "CharacterDef": ["character"],
    "SceneCharacter": ["character"],
    "SoftBodyDef": ["softBody"],
    "SceneSoftBody": ["softBody"],
}


def definitions_of(table: str) -> list[str]:
    return DEFINITIONS.get(table, [lower_first(table)])


def reference(definition: str) -> Json:
    return {"$ref": f"#/$defs/{definition}"}


def literal(text: str) -> Any:
    """The value of a C++ initialiser, or None if it is no plain number, flag or list of numbers."""
    if fraction := re.fullmatch(r"([\d.]+) / ([\d.]+)", text):
        return float(fraction[1]) / float(fraction[2])
    try:
        values = json.loads("[" + re.sub(r"(?<=\d)f|'", "", text) + "]")
    except json.JSONDecodeError:
        return None
    values = [int(value) if isinstance(value, float) and value.is_integer() else value for value in values]
    return values[0] if len(values) == 1 else values or None


class KeyTables:
    """What keys.hpp says."""

    def __init__(self) -> None:
        # Hints are of no use here, and hold commas and braces.
        text = re.sub(
            r'R"\(.*?\)"|"(?:[^"\\\n]|\\.)*"', lambda m: m[0] if m[0][1:-1].isalnum() else '""', KEYS.read_text()
        )
        self.text = re.sub(r"//.*", "", text)
        self.rule_fields = [field.name for field in read_cpp_structs([KEYS])["Rule"]]
        limits = "".join(
            Path(f"include/hazumi/{name}.hpp").read_text("utf-8") for name in ("limits", "scene", "soft_body")
        )
        self.limits = dict(re.findall(r"inline constexpr [\w:]+ (\w+) = (.*?);", limits))

    def words(self, name: str) -> list[str]:
        listed = re.findall(rf"std::array {name.removeprefix('rules::')}\{{(.*?)\}};", self.text, re.DOTALL)
        return re.findall(r'"(\w+)"', listed[0])

    def number(self, text: str) -> Any:
        return literal(re.sub(r"limits::(\w+)", lambda m: str(self.limits[m[1]]), text))

    def rule(self, text: str) -> Rule:
        if text.startswith("rules::"):
            text = re.findall(rf"Rule {text.removeprefix('rules::')}(\{{.*?\}});", self.text, re.DOTALL)[0]
        rule = {}
        for place, part in enumerate(split_list(text[1:-1])):
            named = re.fullmatch(r"\.(\w+) =\s+(.*)", part, re.DOTALL)
            rule[named[1] if named else self.rule_fields[place]] = named[2] if named else part
        return rule

    def tables(self) -> list[tuple[str, list[tuple[str, str, Rule]]]]:
        """Each table's name, and for each of its keys the name, the field and the rule."""
        parts = re.split(r"^(?:HAZUMI_KEYS\(|template <> struct Keys<)(\w+)", self.text, flags=re.MULTILINE)
        key = re.compile(r'key\("(\w+)", &T::(\w+),\s+(.*?)\);', re.DOTALL)
        return [
            (table, [(name, field, self.rule(rule)) for name, field, rule in key.findall(body)])
            for table, body in zip(parts[1::2], parts[2::2])
        ]


def number_schema(kind: str, rule: Rule, keys: KeyTables) -> Json:
    if rule.get("infinite") == "true":
        endless = {"anyOf": [{"type": "number"}, {"enum": ["infinity", "-infinity"]}]}
        return reference("cap") if "low" in rule else endless
    result: Json = {"type": "number" if kind in ("float", "double") else "integer"}
    if kind.startswith("std::uint"):
        result["minimum"] = 0
    if "low" in rule:
        result["exclusiveMinimum" if rule.get("positive") == "true" else "minimum"] = keys.number(rule["low"])
    if "high" in rule:
        result["maximum"] = keys.number(rule["high"])
    return result


def value_schema(kind: str, rule: Rule, keys: KeyTables) -> Json:
    if inner := re.fullmatch(r"std::(optional|vector)<(.*)>", kind):
        item = value_schema(inner[2], rule, keys)
        most = {"maxItems": keys.number(rule["most"])} if "most" in rule else {}
        return item if inner[1] == "optional" else {"type": "array", "items": item} | most
    if "words" in rule:
        return {"enum": keys.words(rule["words"])}
    if "layers" in rule:
        return reference("layers")
    if kind in ("Vec3", "Position"):
        if "infinite" in rule:
            return {"type": "array", "items": reference("cap"), "minItems": 3, "maxItems": 3}
        return reference("factors" if "nonzero" in rule else "positiveVector" if "positive" in rule else "vector")
    if kind in ("float", "double", "int") or kind.startswith("std::uint"):
        return number_schema(kind, rule, keys)
    plain = {"bool": {"type": "boolean"}, "std::string": {"type": "string"}, "Quat": reference("quaternion")}
    return plain.get(kind) or reference(definitions_of(kind)[0])


def key_schemas(name: str, field: Member, rule: Rule, keys: KeyTables) -> dict[str, Json]:
    value = value_schema(field.type, rule, keys)
    default = literal(field.default)
    if "layers" in rule:
        default = [0] if default == 1 else "all"
    if default is not None and "enum" not in value and not ("minimum" in value and default < value["minimum"]):
        value["default"] = default
    euler = {rule["euler"].strip('"'): reference("vector")} if "euler" in rule else {}
    return euler | {name: value}


def properties_of(schema: Json, definition: str) -> Json:
    if definition not in schema["$defs"]:
        raise SourceError(f'{SCHEMA} needs a definition "{definition}" in "$defs", with "properties": {{}}')
    found = schema["$defs"][definition]
    properties: Json = found["anyOf"][-1]["properties"] if "anyOf" in found else found["properties"]
    return properties


def layout(value: Any, indent: str = "", used: int = 0) -> str:
    """JSON in which whatever fits on a line stays on one. `used` counts the characters before it on its line."""
    flat: str = (
        re.sub(r"\n *", " ", json.dumps(value, indent=1, ensure_ascii=False)).replace("[ ", "[").replace(" ]", "]")
    )
    if used + len(flat) < 120 or not isinstance(value, (dict, list)):
        return flat
    inner = indent + "  "
    heads = [f'{inner}"{key}": ' for key in value] if isinstance(value, dict) else [inner] * len(value)
    items = value.values() if isinstance(value, dict) else value
    lines = ",\n".join(head + layout(item, inner, len(head)) for head, item in zip(heads, items))
    return f"{flat[0]}\n{lines}\n{indent}{flat[-1]}"


def files(cpp: dict[str, list[Member]]) -> dict[Path, str]:
    schema: Json = json.loads(SCHEMA.read_text("utf-8"))
    keys = KeyTables()
    for table, entries in keys.tables():
        fields = {field.name: field for field in cpp["BodyDef" if table == "StartingState" else table]}
        for definition in definitions_of(table):
            properties = properties_of(schema, definition)
            for name, field, rule in entries:
                for key, value in key_schemas(name, fields[field], rule, keys).items():
                    text = properties[key].get("description") if key in properties else fields[field].comment
                    properties[key] = ({"description": text} if text else {}) | value
    for definition, names in {"shape": "shape", "part": "shape", "joint": "joint", "link": "joint"}.items():
        properties_of(schema, definition)["type"]["enum"] = keys.words(f"{names}Names")
    return {SCHEMA: layout(schema) + "\n"}
