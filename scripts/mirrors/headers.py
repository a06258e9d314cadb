"""Reads the declarations of the public headers. It relies on the layout that clang-format gives them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

POINTER = "void*"  # the type that any pointer but text is read as
LATE_FIELDS = "// Added since the first release"


class SourceError(Exception):
    """Two sources disagree, or one says something that cannot be mirrored."""


@dataclass
class Member:
    """A field of a struct, or a constant of an enumeration."""

    name: str
    comment: str
    type: str = ""
    default: str = ""  # the C++ initialiser
    is_late: bool = False  # it follows the line LATE_FIELDS


@dataclass
class CType:
    """Names here and in its members lack the prefix Hazumi."""

    kind: str  # struct, enum, optional, pointer or list
    name: str
    header: str
    comment: str = ""
    members: list[Member] = field(default_factory=list)
    item: str = ""  # of an optional, a pointer or a list
    has_defaults: bool = False  # there is a function hazumiDefault<name>(void)

    def fields(self) -> list[Member]:
        return [member for member in self.members if member.name != "reserved"]


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def split_list(text: str) -> list[str]:
    """Splits at the commas that are outside all brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def commented_lines(body: str) -> list[tuple[str, str]]:
    """Each line of code, with the documentation above it or behind it."""
    lines, above = [], []
    for line in body.splitlines():
        code, _, comment = line.partition("//")
        if comment.startswith("/"):
            above.append(comment.lstrip("/< ").strip())
        if code.strip():
            lines.append((code.strip(), " ".join(above)))
            above = []
    return lines


def read_fields(body: str) -> list[Member]:
    fields = []
    for code, comment in commented_lines(body):
        if pointer := re.match(r"[\w *]+\(\*(\w+)\)\(", code):
            fields.append(Member(pointer[1], comment, POINTER))
        elif "operator" not in code and (line := re.fullmatch(r"((?:const )?[\w:]+(?:<.*>)?\*?) (.*);", code)):
            for declarator in split_list(line[2]):
                if named := re.fullmatch(r"(\w+)(\[\d+\])?(?: = (.*)|\{(.*)\})?", declarator):
                    kind = line[1].removeprefix("Hazumi") + (named[2] or "")
                    kind = POINTER if kind.endswith("*") and kind != "const char*" else kind
                    fields.append(Member(named[1], comment, kind, named[3] or named[4] or ""))
    return fields


def read_c_fields(body: str) -> list[Member]:
    early, _, late = body.partition(LATE_FIELDS)
    return read_fields(early) + [replace(member, is_late=True) for member in read_fields(late)]


def read_constants(body: str) -> list[Member]:
    return [Member(name, comment) for code, comment in commented_lines(body) for name in split_list(code)]


C_DECLARATION = re.compile(
    r"^(?P<comment>(?:///[^\n]*\n)*)(?:"
    r"(?:typedef )?struct Hazumi(?P<struct>\w+) \{\n(?P<fields>.*?)^\}"
    r"|typedef uint32_t Hazumi(?P<enum>\w+);\nenum \{(?P<constants>.*?)\};"
    r"|HAZUMI_(?P<macro>OPTIONAL|POINTER|LIST)\(Hazumi(?P<name>\w+), (?:Hazumi)?(?P<item>[\w *]+)\))",
    re.MULTILINE | re.DOTALL,
)


def read_c_headers() -> dict[str, CType]:
    types = {}
    for path in sorted(Path("include/hazumi/c").glob("*.h")):
        text = path.read_text("utf-8")
        for found in C_DECLARATION.finditer(text):
            comment = " ".join(line.lstrip("/ ") for line in found["comment"].splitlines())
            if found["struct"]:
                one = CType("struct", found["struct"], path.stem, comment, read_c_fields(found["fields"]))
                one.has_defaults = f"hazumiDefault{one.name}(void)" in text
            elif found["enum"]:
                one = CType("enum", found["enum"], path.stem, comment, read_constants(found["constants"]))
            else:
                one = CType(found["macro"].lower(), found["name"], path.stem, item=found["item"])
            types[one.name] = one
    return types


def read_cpp_structs(paths: list[Path]) -> dict[str, list[Member]]:
    text = "".join(path.read_text("utf-8") for path in paths)
    bodies = re.findall(r"^struct (\w+) \{\n(.*?)^\};", text, re.MULTILINE | re.DOTALL)
    return {name: read_fields(body) for name, body in bodies}
