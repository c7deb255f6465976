#!/usr/bin/env bash
# usage: archive.sh OUT PREFIX [--into FOLDER FILE...]...
# Adds the licences of all that the files hold.
set -euo pipefail

out=$1 prefix=$2
shift 2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root="$stage/$prefix"

while (($#)); do
  if [[ $1 == --into ]]; then
    folder="$root/$2"
    mkdir -p "$folder"
    shift
  else
    cp -L "$1" "$folder"
  fi
  shift
done

mkdir -p "$root/licenses"
# glibc is whole in a static program, and in the others has a few functions.
bundled=(cli11:libcli11-dev json:nlohmann-json3-dev gcc:libstdc++6 glibc:libc6)
if [[ -e $root/lib/libtensorc.so ]]; then
  bundled+=(abseil:libabsl-dev llvm:llvm-19-dev isl:libisl23 zlib:zlib1g-dev zstd:libzstd-dev)
  bundled+=(protozero:libprotozero-dev)
fi
for entry in "${bundled[@]}"; do
  cp "/usr/share/doc/${entry#*:}/copyright" "$root/licenses/${entry%:*}.txt"
done
# DLPack's licence, and the texts to which several of those refer.
for name in Apache-2.0 GPL-3 LGPL-2.1; do
  cp "/usr/share/common-licenses/$name" "$root/licenses/$name.txt"
done

chmod -R u+w,go-w,a+rX "$root"
find "$root" -type f ! -path '*/bin/*' -exec chmod a-x {} +
tar --create --auto-compress --file "$out" --directory "$stage" \
  --sort=name --mtime=2000-01-01 --owner=0 --group=0 --numeric-owner "$prefix"
