# shellcheck shell=bash
# Sourced by every script: where the project is, and the tools that it installed for itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$root/.tools

say() { echo "cartwheel: $*" >&2; }

die() {
  say "$@"
  exit 1
}
