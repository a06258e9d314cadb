"""The package's view of the C structs: a codec for each, and a TypeScript type with its documentation."""

import re
import textwrap
from pathlib import Path

from headers import POINTER, CType, Member, lower_first

FOLDER = Path("web/package/src")
NOTICE = "// scripts/mirror writes this file from {source}. Do not edit it.\n"

# The C types whose codecs are written by hand: the codec's module and name, and the TypeScript type.
BY_HAND = {
    "bool": ("codec", "bool", "boolean"),
    "float": ("codec", "float", "number"),
    "double": ("codec", "double", "number"),
    "int32_t": ("codec", "int32", "number"),
    "uint32_t": ("codec", "uint32", "number"),
    "uint64_t": ("codec", "bits64", "bigint"),
    POINTER: ("codec", "pointer", "never"),
    "const char*": ("lists", "text", "string"),
    "ByteList": ("lists", "bytes", "Uint8Array"),
    "FloatList": ("lists", "floats", "Float32Array"),
    "IndexList": ("lists", "indices", "Uint32Array"),
    "Vec3List": ("lists", "points", "Float32Array"),
    "Vec3": ("values", "vec3", "Vec3"),
    "Position": ("values", "position", "Vec3"),
    "Quat": ("values", "quat", "Quat"),
    "Pose": ("values", "pose", "Pose"),
    "BodyId": ("values", "bodyId", "BodyId"),
    "JointId": ("values", "jointId", "JointId"),
    "CharacterId": ("values", "characterId", "CharacterId"),
    "SoftBodyId": ("values", "softBodyId", "SoftBodyId"),
}
# Fields that JavaScript sees otherwise than their C type says.
BY_FIELD = {
    "userData": ("codec", "count64", "number"),
    "triangle": ("values", "triangle", "number"),
}
# What the documentation adds for a field's name or type.
NOTES = {
    "userData": "A whole number from 0 to 2⁵³ - 1.",
    "mask": "A negative number counts as its two's complement, so `~2` is all but the second layer.",
    "Vec3List": "The x, y and z of each point in turn. A list of vectors may be given too.",
}
NATIVE_ONLY = {"Host", "JobSystem", "Allocator", "InstructionSet", "ParseOptions", "StepHooks", "BodyTest"}
NATIVE_ONLY |= {"ContactHooks"}
# Enumerations whose words are spelled out where they are used.
UNNAMED = {"FieldUnit", "Falloff", "ShapeType", "TouchKind"}
# The types of the other headers are written by hand.
TYPED_HEADERS = (
    "body",
    "debug",
    "events",
    "fluid",
    "fracture",
    "joint",
    "ragdoll",
    "shape",
    "soft",
    "vehicle",
    "world",
)


def words_of(enum: CType) -> list[str]:
    """HAZUMI_JOINT_SIX_AXIS is "sixAxis"."""
    prefix = len(re.findall("[A-Z]", enum.name.removesuffix("Type"))) + 1
    return [lower_first("".join(part.title() for part in one.name.split("_")[prefix:])) for one in enum.members]


def choices_of(enum: CType) -> str:
    return " | ".join(f'"{word}"' for word in words_of(enum))


def shape_kinds(c: dict[str, CType]) -> dict[str, str]:
    """The word for each struct in the union of shapes."""
    return {field.type: field.name for field in c["Shape"].fields() if field.name not in ("type", "ofBody")}


def mirrored(c: dict[str, CType]) -> list[CType]:
    return [one for one in c.values() if one.name not in BY_HAND and one.name not in NATIVE_ONLY]


class Codecs:
    """Declares each codec after those that it is made of."""

    def __init__(self, c: dict[str, CType]) -> None:
        self.c = c
        self.kinds = shape_kinds(c)
        self.declared: dict[str, str] = {}

    def of(self, name: str, field: str = "") -> str:
        if known := BY_FIELD.get(field) or BY_HAND.get(name):
            return f"{known[0]}.{known[1]}"
        if name not in self.declared:
            self.declared[name] = f"export const {lower_first(name)} = {self.expression(self.c[name])};\n"
        return lower_first(name)

    def expression(self, one: CType) -> str:
        name = f'"Hazumi{one.name}"'
        if one.kind == "enum":
            words = ", ".join("null" if word == "ofBody" else f'"{word}"' for word in words_of(one))
            return f"codec.enumeration({name}, [{words}])"
        if one.kind != "struct":
            maker = {"list": "lists.list", "pointer": "lists.pointerTo", "optional": "codec.optional"}[one.kind]
            return f"{maker}({name}, {self.of(one.item)})"
        if one.name == "Shape":
            return f"shapes.union({self.of('ShapeType')})"
        if one.name.startswith("Reserved"):
            bits, count = map(int, re.findall(r"\d+", one.members[0].type))
            return f"codec.unused({name}, {count * bits // 8}, {bits // 8})"
        fields = "".join(f"  {field.name}: {self.of(field.type, field.name)},\n" for field in one.members)
        rest = f"{name}, {{\n{fields}}}" + (f', "hazumiDefault{one.name}"' if one.has_defaults else "")
        if one.name in self.kinds:
            return f'shapes.kind<T.{one.name}>("{self.kinds[one.name]}", {rest})'
        struct = f"codec.struct<T.{one.name}>({rest})"
        return f"values.orNothing({struct})" if one.name == "QueryHit" else struct

    def file(self) -> str:
        for one in mirrored(self.c):
            self.of(one.name)
        imports = "".join(
            f'import * as {name} from "./{name}.js";\n' for name in ("codec", "lists", "shapes", "values")
        )
        return (
            NOTICE.format(source="the C headers")
            + f'import type * as T from "../types.js";\n{imports}\n'
            + "".join(self.declared.values())
            + f"\nshapes.addKinds(shape, {{ {', '.join(self.kinds.values())} }});\n"
        )


def in_javascript_words(comment: str) -> str:
    comment = re.sub(r" ?In C, .*", "", comment)
    comment = re.sub(r"`hazumi(Describe)\w+`|`hazumi(\w+)`", lambda m: f"`{lower_first(m[1] or m[2])}`", comment)
    for c_word, word in {"INFINITY": "Infinity", "{": "[", "}": "]", "^2": "²", "^3": "³", "null": "undefined"}.items():
        comment = comment.replace(c_word, word)
    starts_with_unit = re.match(r"(m|s|kg|rad)\b", comment)
    return comment if starts_with_unit else comment[:1].upper() + comment[1:]


def documentation(paragraphs: list[str], indent: str = "") -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(in_javascript_words(text), 112 - len(indent))]
    if len(lines) <= 1:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return f"{indent}/**\n" + "".join(f"{indent} * {line}\n" for line in lines) + f"{indent} */\n"


class Types:
    """The declarations of one header."""

    def __init__(self, c: dict[str, CType], header: str) -> None:
        self.c = c
        self.header = header
        self.kinds = shape_kinds(c)
        self.imports: dict[str, set[str]] = {}

    def of(self, name: str, field: str = "") -> str:
        if known := BY_FIELD.get(field) or BY_HAND.get(name):
            if known[0] == "values" and known[2] != "number":
                self.imports.setdefault("values", set()).add(known[2])
            return known[2]
        one = self.c[name]
        if one.item:
            return self.of(one.item) + ("[]" if one.kind == "list" else "")
        if name in UNNAMED:
            return choices_of(one)
        if one.header != self.header:
            self.imports.setdefault(one.header, set()).add(name)
        return name

    def field(self, owner: CType, field: Member) -> str:
        # A program may spell out a whole definition as it was released, and must still compile.
        late_input = field.is_late and owner.has_defaults
        may_be_null = field.type.endswith("Id") and "null" in field.comment
        optional = field.type.startswith("Optional") or may_be_null or late_input or field.name == "triangle"
        notes = [field.comment, NOTES.get(field.name, NOTES.get(field.type, ""))]
        return f"{documentation(notes, '  ')}  {field.name}{'?' * optional}: {self.of(field.type, field.name)};\n"

    def declaration(self, one: CType) -> str:
        if one.name == "Shape":
            return f'export type Shape = {{ type: "none" }} | {" | ".join(self.kinds)};\n'
        if one.kind == "enum":
            words = words_of(one)
            meanings = [
                f"- {word}: {constant.comment}" for word, constant in zip(words, one.members) if constant.comment
            ]
            return f"{documentation([one.comment, *meanings])}export type {one.name} = {choices_of(one)};\n"
        tag = f'  type: "{self.kinds[one.name]}";\n' if one.name in self.kinds else ""
        fields = "".join(self.field(one, field) for field in one.fields() if field.type != POINTER)
        return f"{documentation([one.comment])}export interface {one.name} {{\n{tag}{fields}}}\n"

    def file(self) -> str:
        own = [
            one for one in mirrored(self.c) if one.header == self.header and not one.item and one.name not in UNNAMED
        ]
        declarations = [self.declaration(one) for one in own]
        imports = "".join(
            f'import type {{ {", ".join(sorted(names))} }} from "./{header}.js";\n'
            for header, names in sorted(self.imports.items())
        )
        return "\n".join([NOTICE.format(source=f"hazumi/c/{self.header}.h") + imports, *declarations])


def files(c: dict[str, CType]) -> dict[Path, str]:
    types = {FOLDER / f"types/{header}.ts": Types(c, header).file() for header in TYPED_HEADERS}
    return types | {FOLDER / "binding/structs.ts": Codecs(c).file()}
