"""Writes each mirror from its source. scripts/mirror runs this in the project's root."""

import argparse
import sys
from pathlib import Path

import schema
import twins
import typescript
from headers import SourceError, read_c_headers, read_cpp_structs


def mirrors() -> dict[Path, str]:
    c = read_c_headers()
    cpp = read_cpp_structs(sorted(Path("include/hazumi").glob("*.hpp")))
    return twins.files(c, cpp) | typescript.files(c) | schema.files(cpp)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/mirror")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a mirror is out of date")
    check = parser.parse_args().check
    try:
        wanted = mirrors()
    except SourceError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    stale = [path for path, text in wanted.items() if not path.exists() or path.read_text("utf-8") != text]
    for path in stale:
        if check:
            print(f"error: {path} is out of date; run scripts/mirror", file=sys.stderr)
        else:
            path.write_text(wanted[path], "utf-8")
            print(f"wrote {path}")
    return 1 if check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
