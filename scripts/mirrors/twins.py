"""The lists of fields by which src/capi copies between each C struct and its C++ twin."""

import textwrap
from pathlib import Path

from headers import CType, Member, SourceError

BY_HAND = {"Shape", "Allocator", "ParseOptions", "StepHooks", "BodyTest", "ContactHooks"}  # no twin has their fields
ADAPTED = {("Host", "memory")}  # fields that take more than a copy
TEMPLATES = {"Vec3", "Position", "Quat", "BodyId", "JointId", "CharacterId"}  # their twins have no struct of that name
TEMPLATES |= {"SoftBodyId"}

HEADING = """\
// scripts/mirror writes this file from the C headers. Do not edit it.
// clang-format off
#pragma once

{includes}

namespace hazumi::capi {{

{lines}

}}  // namespace hazumi::capi
"""


def check_fields(struct: CType, cpp: dict[str, list[Member]]) -> None:
    if struct.name in TEMPLATES:
        return
    if struct.name not in cpp:
        raise SourceError(f"Hazumi{struct.name} has no C++ twin named {struct.name}")
    in_c, in_cpp = {field.name for field in struct.fields()}, {field.name for field in cpp[struct.name]}
    for name in sorted(in_c ^ in_cpp):
        missing = "C++" if name in in_c else "C"
        raise SourceError(f"the {missing} header's {struct.name} lacks the field `{name}`")


def line_for(one: CType, cpp: dict[str, list[Member]]) -> str:
    if one.kind == "enum":
        value = f'{{"Hazumi{one.name}", {len(one.members)}}}'
        return f"template <> inline constexpr Enumeration enumerationOf<{one.name}>{value};"
    check_fields(one, cpp)
    fields = ", ".join(f"v.{field.name}" for field in one.fields() if (one.name, field.name) not in ADAPTED)
    return textwrap.fill(f"HAZUMI_TWIN({one.name}, {fields});", 120, subsequent_indent=" " * 12)


def files(c: dict[str, CType], cpp: dict[str, list[Member]]) -> dict[Path, str]:
    twins = [
        one
        for one in c.values()
        if one.kind in ("struct", "enum")
        and one.name not in BY_HAND
        and not one.name.startswith(("Reserved", "ShapeType"))
    ]

    def file(of_scenes: bool, *headers: str) -> str:
        lines = [line_for(one, cpp) for one in twins if (one.header == "scene") == of_scenes]
        return HEADING.format(includes="\n".join(f'#include "{header}"' for header in headers), lines="\n".join(lines))

    return {
        Path("src/capi/twins.hpp"): file(False, "capi/twin.hpp"),
        Path("src/capi/scene/twins.hpp"): file(True, "capi/twins.hpp", "hazumi/c/scene.h", "hazumi/scene.hpp"),
    }
