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

# Each of these takes a package, or alternatives as A|B.

is_installed() {
  # shellcheck disable=SC2086
  [[ $(dpkg-query -W -f '<${db:Status-Status}>' ${1//|/ } 2>/dev/null) == *"<installed>"* ]]
}

first_available() {
  local name
  for name in ${1//|/ }; do
    [[ $name == "$1" || -z $(apt-cache madison "$name") ]] || break
  done
  echo "$name"
}

install_debian() {
  local package missing=() chosen=()
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian, so make sure that you have the likes of: $*"
    return
  fi
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  as_root apt-get update -qq >&2 </dev/null
  for package in "${missing[@]}"; do chosen+=("$(first_available "$package")"); done
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${chosen[@]}" >&2 </dev/null
}

# install_groups GROUP... installs those groups of scripts/packages. `build` brings Node.js, if there
# is none.
install_groups() {
  local group names wanted=()
  while read -r group names; do
    if [[ " $* " == *" $group "* ]]; then
      read -ra names <<<"$names"
      wanted+=("${names[@]}")
    fi
  done <"$root/scripts/packages"
  [[ " $* " != *" build "* ]] || command -v npm >/dev/null || wanted+=(nodejs npm)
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

# need_gymnasium sets $python to an interpreter that has what Debian lacks: Gymnasium, and protobuf's
# types. It also generates the Python client's messages.
need_gymnasium() {
  local packages=(gymnasium grpcio protobuf types-protobuf pip)
  python="$tools/python/bin/python"
  if ! command -v micromamba >/dev/null; then
    python="$(command -v python3)"
    "$python" -c 'import gymnasium' || die "install ${packages[*]}, or micromamba to fetch them"
  elif [[ ! -x $python ]]; then
    say "installing ${packages[*]}"
    micromamba create -y -q -p "$tools/python" -c conda-forge "${packages[@]}" >&2
  fi
  local source="$root/clients/python/src"
  protoc -I "$root/proto" --python_out="$source" --pyi_out="$source" "$root"/proto/enfilade/v1/*.proto
}

# with_client COMMAND... runs it with the checkout's Python client, the release build, and the levels
# that the tests have baked.
with_client() {
  PYTHONPATH="$root/clients/python/src" ENFILADE_BIN="$root/build/release/bin" \
    ENFILADE_LIBRARY="$root/build/release/lib/libenfilade.so" \
    XDG_CACHE_HOME="$root/build/release/tests/cache" "$@"
}

# need_dotnet puts the .NET SDK on the PATH. Version 8 comes with .NET Standard 2.1's references.
need_dotnet() {
  local sdk="$tools/dotnet/lib/dotnet"
  if [[ ! -x $sdk/dotnet ]] && command -v micromamba >/dev/null; then
    say "installing dotnet-sdk"
    micromamba create -y -q -p "$tools/dotnet" -c conda-forge dotnet-sdk=8 >&2
  fi
  if [[ -x $sdk/dotnet ]]; then export DOTNET_ROOT="$sdk" PATH="$sdk:$PATH"; fi
  command -v dotnet >/dev/null || die "install the .NET 8 SDK, or micromamba to fetch it"
  export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true NuGetAudit=false
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false # Nothing is left running.
}

# need_nuget_feed makes dotnet take its packages from a folder here, and none from the network.
need_nuget_feed() {
  export RESTORESOURCES="$tools/nuget/feed" NUGET_PACKAGES="$tools/nuget/packages"
  compgen -G "$RESTORESOURCES/Google.Protobuf.*.nupkg" >/dev/null || pack_csharp_protobuf
}

# Debian has the C# runtime of protobuf only as source. Apt's own lists are left as they are.
pack_csharp_protobuf() {
  local work="$tools/nuget/protobuf"
  local apt=(apt-get -qq -o "Dir::Etc::SourceParts=$work/sources" -o Dir::Etc::SourceList=/dev/null
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  say "building Google.Protobuf"
  rm -rf "$work"
  mkdir -p "$work"/{sources,lists/partial} "$RESTORESOURCES"
  if [[ -f /etc/apt/sources.list.d/debian.sources ]]; then
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources \
      >"$work/sources/debian.sources"
  else
    sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >"$work/sources/debian.list"
  fi
  "${apt[@]}" update >&2
  (cd "$work" && "${apt[@]}" source --download-only protobuf >&2)
  tar -xf "$work"/protobuf_*.orig.tar.* -C "$work" --strip-components=1 --wildcards '*/csharp/*'
  cp "$root/clients/csharp/protobuf/Google.Protobuf.csproj" "$work"
  dotnet pack "$work/Google.Protobuf.csproj" --verbosity quiet --output "$RESTORESOURCES" >&2
}

# Scripts may run side by side, but only one at a time may work in a build folder.
in_turn() {
  mkdir -p "$root/build"
  flock --close "$root/build/lock" "$@"
}

# configure PRESET [CMAKE ARGUMENTS...] prints CMake's output only if it fails.
configure() {
  local output
  if ! output="$(in_turn cmake -S "$root" --preset "$@" 2>&1)"; then
    printf '%s\n' "$output" >&2
    return 1
  fi
}

# build PRESET [TARGET...]
build() {
  local preset="$1"
  shift
  in_turn cmake --build "$root/build/$preset" --parallel "$(nproc)" --target "${@:-all}" >&2 </dev/null
}

# build_and_test PRESET [CTEST ARGUMENTS...]
build_and_test() {
  local preset="$1"
  shift
  configure "$preset" -DENFILADE_TESTS=ON
  build "$preset"
  (cd "$root" && ctest --preset "$preset" --parallel "$(nproc)" "$@")
}
