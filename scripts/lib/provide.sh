# shellcheck shell=bash
# Installs what is missing: from the system's packages where they are recent enough, else from
# conda-forge into .tools, else it stops with the command to run.
# shellcheck source=scripts/lib/needs.sh
. "$(dirname "${BASH_SOURCE[0]}")/needs.sh"

as_root() {
  if ((EUID == 0)); then "$@"; else sudo -n "$@"; fi
}

can_use_apt() { command -v apt-get >/dev/null && as_root true 2>/dev/null; }

debian_is_recent_enough() {
  local names least candidate
  names=$(field "$1" 2)
  least=$(field "$1" 3)
  [[ -n $names ]] || return 1
  candidate=$(LC_ALL=C apt-cache policy "${names%% *}" 2>/dev/null | sed -n 's/ *Candidate: //p')
  at_least "${least:-0}" "${candidate#*:}"
}

# logged NAME COMMAND...: shows the command's output only if it fails.
logged() {
  local log=$tools/$1.log
  shift
  mkdir -p "$tools"
  "$@" >"$log" 2>&1 </dev/null || {
    tail -n 30 "$log" >&2
    return 1
  }
}

install_from_debian() {
  local need names=()
  for need; do
    if debian_is_recent_enough "$need"; then
      read -ra names <<<"${names[*]} $(field "$need" 2)"
    fi
  done
  ((${#names[@]})) || return 0
  say "installing with apt-get: ${names[*]}"
  logged apt as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${names[@]}"
}

install_from_conda_forge() {
  local need names
  command -v micromamba >/dev/null || return 0
  for need; do
    read -ra names <<<"$(field "$need" 4)"
    if ((${#names[@]})) && ! have "$need"; then
      say "installing from conda-forge into .tools/$need: ${names[*]}"
      logged "$need" micromamba create -y -p "$tools/$need" --override-channels -c conda-forge \
        "${names[@]}" || rm -rf "${tools:?}/$need"
    fi
  done
}

command_to_install() {
  local names
  read -ra names <<<"$(field "$1" 4)"
  if [[ $1 == rust* ]] && command -v rustup >/dev/null; then
    echo "rustup update stable && rustup default stable && rustup component add clippy rustfmt"
  elif [[ $1 == micromamba ]]; then
    echo "(install micromamba on the PATH: https://github.com/mamba-org/mamba)"
  elif debian_is_recent_enough "$1" || ((${#names[@]} == 0)); then
    echo "sudo apt-get install $(field "$1" 2)"
  else
    echo "micromamba create -y -p ${tools@Q}/$1 -c conda-forge ${names[*]@Q}"
  fi
}

# provide NEED...: the needs are those of needs.sh, or "mpi" for either family.
provide() {
  local need missing=() conda_only=() background
  for need; do
    if [[ $need == mpi ]]; then
      [[ -z $("$root/scripts/lib/find-mpi") ]] || continue
      need=openmpi
    fi
    have "$need" && continue
    missing+=("$need")
    [[ -n $(field "$need" 2) ]] || conda_only+=("$need")
  done
  ((${#missing[@]})) || return 0
  say "missing: ${missing[*]}"

  install_from_conda_forge "${conda_only[@]}" &
  background=$!
  if ((${#missing[@]} > ${#conda_only[@]})) && can_use_apt; then
    logged apt as_root apt-get update || say "apt-get update failed"
    install_from_debian "${missing[@]}" || say "apt-get install failed"
  fi
  wait "$background"
  for need in "${missing[@]}"; do
    use_own_tools
    install_from_conda_forge "$need"
  done
  use_own_tools

  local commands=
  for need in "${missing[@]}"; do
    have "$need" || commands+=$'\n'"  $(command_to_install "$need")"
  done
  [[ -z $commands ]] || die "could not install all that is needed. Run this, then try again:$commands"
}

provide_to_build() { provide cc jdk rust libclang gradle "$@"; }
