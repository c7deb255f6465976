#!/usr/bin/env bash
# usage: static_library.sh OUT LINKER_SCRIPT OBJECT... [-- CLANG_ARGUMENT...]
# Makes an archive of one object in which only tc_* is global, so that a host may have its own LLVM,
# abseil or C++ library and needs no whole-archive flag. Those are hidden, so that two plug-ins in
# one process each keep their own.
set -euo pipefail

out=$1 script=$2
shift 2
objects=()
while (($#)) && [[ $1 != -- ]]; do
  objects+=("$1")
  shift
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
whole="$work/$(basename "$out" .a).o"

llvm-nm-19 --quiet --defined-only --extern-only --just-symbol-name "${objects[@]}" |
  sed -n 's/^tc_/-Wl,--undefined=&/p' >"$work/roots"
# A dissolved section group is one that the host's linker cannot swap for its own copy.
clang-19 -fuse-ld=lld -r -Wl,--force-group-allocation,--gc-sections,--strip-debug,--build-id=none \
  "@$work/roots" -T "$script" -o "$whole" "${objects[@]}" "${@:2}"
llvm-objcopy-19 --wildcard --keep-global-symbol='tc_*' --set-symbol-visibility='tc_*=hidden' \
  --remove-section=.llvm_addrsig "$whole"
llvm-objcopy-19 --strip-unneeded "$whole"
llvm-ar-19 rcsD "$out" "$whole"
