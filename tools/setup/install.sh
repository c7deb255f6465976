# shellcheck shell=bash
# Functions that install what is missing, and say so first. They are silent when all is there.

readonly TENSORC_HOME="$HOME/.cache/tensorc"
readonly CONDA_HOME="$TENSORC_HOME/conda"

say() { echo "tensorc: $*" >&2; }

die() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_debian PACKAGE...
need_debian() {
  if ! command -v apt-get >/dev/null; then
    [[ -n "${TENSORC_SKIP_APT:-}" ]] && return
    die "this system has no apt. Install the equivalents of these Debian packages, then set" \
      "TENSORC_SKIP_APT=1: $*"
  fi
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing Debian packages: ${missing[*]}"
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_conda NAME=VERSION...: from conda-forge into CONDA_HOME. Returns 1 if there is no client.
need_conda() {
  local spec client verb=create missing=()
  for spec in "$@"; do
    compgen -G "$CONDA_HOME/conda-meta/${spec/=/-}[-.]*" >/dev/null || missing+=("$spec")
  done
  ((${#missing[@]})) || return 0
  client=$(type -P micromamba || type -P mamba || type -P conda) || return 1
  [[ -d "$CONDA_HOME/conda-meta" ]] && verb=install
  say "installing ${missing[*]} from conda-forge into $CONDA_HOME"
  "$client" "$verb" -q -y -p "$CONDA_HOME" --override-channels -c conda-forge "${missing[@]}" >&2 ||
    die "could not install ${missing[*]}"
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
