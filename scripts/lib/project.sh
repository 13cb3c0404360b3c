# shellcheck shell=bash
# Sourced by every script: where the project is, and the tools that it installed for itself.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$root/.tools

say() { echo "cartwheel: $*" >&2; }

die() {
  say "$@"
  exit 1
}

use_own_tools() {
  local tool
  # These are there only if the system's do not serve, so they go first.
  for tool in rust/bin jdk/lib/jvm/bin numpy/bin; do
    [[ ! -d $tools/$tool || :$PATH: == *":$tools/$tool:"* ]] || PATH=$tools/$tool:$PATH
  done
  for tool in cc libclang shellcheck maven metis iproute; do
    [[ ! -d $tools/$tool || :$PATH: == *":$tools/$tool/bin:"* ]] || PATH=$PATH:$tools/$tool/bin
  done
  [[ ! -d $tools/jdk ]] || export JAVA_HOME=$tools/jdk/lib/jvm
  [[ ! -d $tools/libclang ]] || export LIBCLANG_PATH=$tools/libclang/lib
}
use_own_tools

# The path of a JDK's program, chosen as Gradle chooses it.
jdk_tool() { echo "${JAVA_HOME:+$JAVA_HOME/bin/}$1"; }
