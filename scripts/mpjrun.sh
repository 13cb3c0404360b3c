#!/usr/bin/env bash
# Installed as bin/mpjrun.sh: the launcher, with MPJ Express's command line.
set -euo pipefail

prefix=$(dirname "$(dirname "$(readlink -f "$0")")")
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -jar "$prefix/lib/starter.jar" "$@"
