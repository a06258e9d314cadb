# shellcheck shell=bash
# What the stages share. They run in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
export CMAKE_GENERATOR=Ninja

fail() {
  echo "error: $*" >&2
  exit 1
}

# same WHAT EXPECTED FOUND
same() {
  [[ -n $2 && $2 == "$3" ]] || fail "$1: expected '$2', found '$3'"
  echo "ok: $1"
}

# build SOURCE FOLDER [OPTION...]
build() {
  cmake -S "$1" -B "$2" --log-level=WARNING --no-warn-unused-cli "${@:3}"
  cmake --build "$2"
}

# The hash that a `hazumi run` command ends with.
hash_of() { "$@" --json | node --print 'JSON.parse(fs.readFileSync(0)).hash'; }
