#!/usr/bin/env bash
# Compares the C ABI with the baseline. With --update, records new functions and grown structs.
set -euo pipefail

here=tests/compat
baseline=$here/abi_2.xml
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# abidiff reads types from debug information, which a release lacks. So it gets a library that has,
# for each exported function, a variable of that function's declared type.
nm --dynamic --defined-only "$here/libtensorc.so" | awk '$3 ~ /^tc_/ { print $3 }' >"$work/exported"
{
  echo '#include <tensorc/compiler.h>'
  sed 's/.*/__typeof__(&)* type_of_&;/' "$work/exported"
} | gcc -x c - -g -shared -fPIC -Ic_api/include -I../dlpack/include -o "$work/types.so"
abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed "$work/types.so" \
  >"$work/now.xml"

compare() { abidiff --no-default-suppression --no-added-syms "$@" "$work/now.xml"; }

# Since the first release, structs may only have grown.
compare --suppressions "$here/growth.abignore" "$here/abi_1.xml"

if compare "$baseline"; then
  [[ ${1:-} == --update ]] || exit 0
else
  [[ ${1:-} == --update ]]
  # This hides every change to a struct that grew, so read the report above as well.
  compare --suppressions "$here/growth.abignore" "$baseline"
fi
cp "$work/now.xml" "$BUILD_WORKSPACE_DIRECTORY/$baseline"
