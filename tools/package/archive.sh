#!/usr/bin/env bash
# usage: archive.sh OUT PREFIX [--into FOLDER FILE...]...
# Adds the abseil libraries that libtensorc.so needs, and the licences of all that it holds.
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
bundled=(cli11:libcli11-dev json:nlohmann-json3-dev)
if [[ -e $root/lib/libtensorc.so ]]; then
  bundled+=(abseil:libabsl-dev llvm:llvm-19-dev isl:libisl23 zlib:zlib1g-dev zstd:libzstd-dev)
  bundled+=(protozero:libprotozero-dev)
  # Debian's static abseil is not position independent, so it cannot go into a shared library.
  mkdir "$root/lib/tensorc"
  ldd "$root/lib/libtensorc.so" | awk '/libabsl/ { print $3 }' | xargs cp -L -t "$root/lib/tensorc"
fi
for entry in "${bundled[@]}"; do
  cp "/usr/share/doc/${entry#*:}/copyright" "$root/licenses/${entry%:*}.txt"
done
# DLPack's licence, and the text to which several of those refer.
cp /usr/share/common-licenses/Apache-2.0 "$root/licenses/Apache-2.0.txt"

chmod -R u+w,go-w,a+rX "$root"
find "$root" -type f ! -path '*/bin/*' -exec chmod a-x {} +
tar --create --auto-compress --file "$out" --directory "$stage" \
  --sort=name --mtime=2000-01-01 --owner=0 --group=0 --numeric-owner "$prefix"
