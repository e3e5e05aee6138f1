# shellcheck shell=bash
# Shared by the scripts. Progress goes to standard error, so that standard output is the program's.

root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
tools="$root/build/tools"

say() { printf '== %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

install_debian() {
  local package missing=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so make sure that you have the likes of: $*"
    return
  fi
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  as_root apt-get update -qq >&2 </dev/null
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# install_groups GROUP... installs those groups of scripts/packages, and Node.js if there is none.
install_groups() {
  local group names wanted=()
  while read -r group names; do
    if [[ " $* " == *" $group "* ]]; then
      read -ra names <<<"$names"
      wanted+=("${names[@]}")
    fi
  done <"$root/scripts/packages"
  command -v npm >/dev/null || wanted+=(nodejs npm)
  install_debian "${wanted[@]}"
}

# need_conda_tool PROGRAM[=VERSION] puts a program that Debian lacks on the PATH.
need_conda_tool() {
  local program="${1%%=*}"
  PATH="$tools/$program/bin:$PATH"
  if [[ -x $tools/$program/bin/$program ]]; then return; fi
  if command -v micromamba >/dev/null; then
    say "installing $1"
    micromamba create -y -q -p "$tools/$program" -c conda-forge "$1" >&2
  else
    command -v "$program" >/dev/null || die "install $program, or micromamba to fetch it"
  fi
}

# configure PRESET [CMAKE ARGUMENTS...] prints CMake's output only if it fails.
configure() {
  local output
  if ! output="$(cmake -S "$root" --preset "$@" 2>&1)"; then
    printf '%s\n' "$output" >&2
    return 1
  fi
}

# build PRESET [TARGET...]
build() {
  local preset="$1"
  shift
  cmake --build "$root/build/$preset" --parallel "$(nproc)" --target "${@:-all}" >&2 </dev/null
}

# build_and_test PRESET [CTEST ARGUMENTS...]
build_and_test() {
  local preset="$1"
  shift
  configure "$preset" -DENFILADE_TESTS=ON
  build "$preset"
  (cd "$root" && ctest --preset "$preset" --parallel "$(nproc)" "$@")
}
