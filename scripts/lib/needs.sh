# shellcheck shell=bash
# What the scripts need: how to tell that each thing is there, and which packages hold it.
# shellcheck source=scripts/lib/project.sh
. "$(dirname "${BASH_SOURCE[0]}")/project.sh"

rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")

# need | Debian packages | least version of the first of them | conda-forge packages
packages="
cc|gcc libc6-dev||gcc
jdk|default-jdk-headless|1.17|openjdk=17
rust|rustc cargo|$rust_version|rust>=$rust_version
rust_linters|rust-clippy rustfmt|$rust_version|
libclang|libclang-dev||libclang clang
gradle|||--no-deps gradle=9
openmpi|openmpi-bin libopenmpi-dev||openmpi
mpich|mpich libmpich-dev||mpich
shellcheck|shellcheck||shellcheck
maven|maven||--no-deps maven
numpy|python3-numpy||numpy
metis|metis||metis
metis_graphs|libmetis-doc||
iproute|iproute2||iproute2
openmpi5|||openmpi=5
mpich5|||mpich=5
jdk11|||openjdk=11
jdk17|||openjdk=17
jdk25|||openjdk=25
micromamba|||
cross|||rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0 gcc_impl_linux-64=14 gcc_impl_linux-aarch64=14 sysroot_linux-64=2.28 sysroot_linux-aarch64=2.28
old_system|||bash coreutils grep libgcc
bwrap|bubblewrap||
qemu|qemu-user||
"

# field NEED COLUMN
field() { grep "^$1|" <<<"$packages" | cut -d '|' -f "$2"; }

# at_least LEAST TEXT: whether the first version number in TEXT is LEAST or later.
at_least() {
  [[ $2 =~ [0-9]+(\.[0-9]+)* ]] && printf '%s\n' "$1" "${BASH_REMATCH[0]}" | sort -CV
}

# The Gradle to use, if there is one.
find_gradle() {
  if [[ -x $tools/gradle/bin/gradle ]]; then
    echo "$tools/gradle/bin/gradle"
  elif at_least 9 "$(gradle --version 2>/dev/null | grep '^Gradle')"; then
    command -v gradle
  elif ! command -v micromamba >/dev/null; then
    echo "$root/gradlew"
  else
    return 1
  fi
}

# The home of the JDK with this major version, if there is one.
find_jdk() {
  local home
  for home in /usr/lib/jvm/* "$tools/jdk$1/lib/jvm"; do
    if [[ $("$home/bin/javac" -version 2>&1) =~ javac\ $1($|[^0-9]) ]]; then
      echo "$home"
      return
    fi
  done
  return 1
}

find_libclang() {
  local folder
  for folder in "${LIBCLANG_PATH:-}" /usr/lib/llvm*/lib /usr/{,local/}lib{,64}; do
    compgen -G "$folder/libclang.so*" && return
  done
}

have() {
  case $1 in
    jdk) at_least 17 "$("$(jdk_tool javac)" -version 2>&1 | grep '^javac')" ;;
    jdk*) find_jdk "${1#jdk}" ;;
    rust) at_least "$rust_version" "$(cargo --version)" ;;
    rust_linters) cargo clippy --version && cargo fmt --version ;;
    libclang) find_libclang ;;
    gradle) find_gradle ;;
    openmpi | mpich) "$root/scripts/lib/find-mpi" | grep "^$1" ;;
    openmpi5 | mpich5) [[ -x $tools/$1/bin/mpirun ]] ;;
    cross | old_system) [[ -d $tools/$1/bin ]] ;;
    qemu) command -v qemu-aarch64 ;;
    maven) command -v mvn ;;
    numpy) /usr/bin/python3 -c 'import numpy' || python3 -c 'import numpy' ;;
    metis) command -v gpmetis ;;
    metis_graphs) compgen -G '/usr/share/doc/libmetis-*/examples/graphs/4elt.graph*' ;;
    iproute) command -v ip ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}
