# shellcheck shell=bash
# Functions that install what is missing, and say so first. They are silent when all is there.

readonly TENSORC_HOME="$HOME/.cache/tensorc"
readonly CONDA_HOME="$TENSORC_HOME/conda"
# What stands in for Debian's packages on another system.
readonly STAND_INS="$TENSORC_HOME/stand-ins"
PATH="$PATH:$STAND_INS/bin"

say() { echo "tensorc: $*" >&2; }

die() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_install() {
  say "installing Debian packages: $*"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

# is_there PROOF [CONDA_PACKAGE], in the words of packages.txt.
is_there() {
  local folder
  case $1 in
    -) ;;
    /*) [[ -e $1 ]] ;;
    '<'*)
      for folder in /usr{,/local}/include {,/opt/rh/*/root}/usr/include/c++/* ${2:+"$STAND_INS/include"} \
        "$(llvm-config-19 --includedir 2>/dev/null)" "$(clang-19 -print-resource-dir 2>/dev/null)/include"; do
        [[ -e $folder/${1:1:-1} ]] && return
      done
      return 1
      ;;
    *) type -P "$1" >/dev/null ;;
  esac
}

# lacking PACKAGE...: the lines of packages.txt for those that have no equivalent here.
lacking() {
  local package proof conda
  while read -r package proof conda; do
    [[ " $* " != *" $package "* ]] || is_there "$proof" "$conda" || echo "$package $proof $conda"
  done <"$ROOT/tools/setup/packages.txt"
}

# need_equivalents PACKAGE...: takes what apt has, then what conda-forge has, and lists the rest.
need_equivalents() {
  local names=() package
  [[ -n $(lacking "$@") ]] || return 0
  if type -P apt-get >/dev/null; then
    as_root apt-get update -qq >&2
    for package in $(lacking "$@" | cut -d' ' -f1); do
      apt-get install --simulate "$package" &>/dev/null && names+=("$package")
    done
    ((${#names[@]} == 0)) || apt_install "${names[@]}"
  fi
  mapfile -t names < <(lacking "$@" | cut -d' ' -f3 | grep .)
  need_conda_in "$STAND_INS" "${names[@]}" || true
  [[ -n $(lacking "$@") ]] || return 0
  say "these are missing. Install them and run this again, or set TENSORC_SKIP_APT=1 to go on without:"
  local proof conda
  lacking "$@" | while read -r package proof conda; do
    echo "  $proof, of Debian's $package${conda:+; with micromamba on PATH it comes from conda-forge}"
  done >&2
  exit 1
}

# need_debian PACKAGE...
need_debian() {
  if ! grep -qs '^PRETTY_NAME="Debian GNU/Linux 12 ' /etc/os-release; then
    [[ -n "${TENSORC_SKIP_APT:-}" ]] || need_equivalents "$@"
    return
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  as_root apt-get update -qq >&2
  apt_install "${missing[@]}"
}

# need_conda_in PREFIX NAME[=VERSION]...: from conda-forge. Returns 1 if there is no client.
need_conda_in() {
  local prefix=$1 spec client verb=create missing=()
  for spec in "${@:2}"; do
    compgen -G "$prefix/conda-meta/${spec/=/-}[-.]*" >/dev/null || missing+=("$spec")
  done
  ((${#missing[@]})) || return 0
  client=$(type -P micromamba || type -P mamba || type -P conda) || return 1
  [[ -d "$prefix/conda-meta" ]] && verb=install
  say "installing ${missing[*]} from conda-forge into $prefix"
  "$client" "$verb" -q -y -p "$prefix" --override-channels -c conda-forge "${missing[@]}" >&2 ||
    die "could not install ${missing[*]}"
}

need_conda() { need_conda_in "$CONDA_HOME" "$@"; }

# need_old_system CPU: the C and C++ libraries that a release is linked with.
need_old_system() {
  local suffix=linux-${1/x86_64/64}
  need_conda_in "$TENSORC_HOME/old-$1" "sysroot_$suffix=2.28" \
    {libgcc,libstdcxx}-devel_"$suffix"=14.3.0
}

# need_debian_source PACKAGE FILE SHA256: the sources that lie beside PACKAGE in apt's archive.
need_debian_source() {
  [[ -f "$TENSORC_HOME/$2" ]] && return
  say "downloading $2 through apt"
  apt-get download --print-uris "$1" &>/dev/null || as_root apt-get update -qq >&2
  local address
  address=$(apt-get download --print-uris "$1" | cut -d"'" -f2)
  /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User="$(id -un)" download-file "${address%/*}/$2" \
    "$TENSORC_HOME/$2.part" "SHA256:$3" >&2 || return
  mv "$TENSORC_HOME/$2.part" "$TENSORC_HOME/$2"
}

# need_python ENVIRONMENT REQUIREMENTS: into a virtual environment under TENSORC_HOME.
need_python() {
  local environment="$TENSORC_HOME/$1"
  local record="$environment/${2//\//_}"
  cmp -s "$ROOT/$2" "$record" && return
  say "installing the Python packages of $2 into $environment"
  [[ -x "$environment/bin/pip" ]] || /usr/bin/python3 -m venv "$environment"
  "$environment/bin/pip" install -q --disable-pip-version-check -r "$ROOT/$2" >&2
  cp "$ROOT/$2" "$record"
}

# download_release NAME URL: a program, checked against the checksum published beside it.
download_release() {
  local program="$TENSORC_HOME/$1" checksum
  [[ -x "$program" ]] && return
  need_debian ca-certificates curl
  say "downloading $2"
  mkdir -p "$TENSORC_HOME"
  curl -fsSL -o "$program.part" "$2" || die "could not download $2"
  checksum=$(curl -fsSL "$2.sha256") || die "could not download $2.sha256"
  sha256sum --check --status <<<"${checksum%% *}  $program.part" ||
    die "$2 does not match its published checksum"
  chmod +x "$program.part"
  mv "$program.part" "$program"
}
