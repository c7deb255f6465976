#!/usr/bin/env bash
# usage: static_library.sh OUT LINKER_SCRIPT OBJECT... [-- LINKER_ARGUMENT...]
# Makes an archive of one object in which only tc_* is global, so that a host may have its own LLVM
# or abseil and needs no whole-archive flag.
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

llvm-nm-19 --defined-only --extern-only --just-symbol-name "${objects[@]}" |
  sed -n 's/^tc_/--undefined=&/p' >"$work/roots"
# A dissolved section group is one that the host's linker cannot swap for its own copy.
ld.lld-19 --relocatable --force-group-allocation --gc-sections "@$work/roots" \
  --script="$script" --strip-debug -o "$whole" "${objects[@]}" "${@:2}"
llvm-objcopy-19 --wildcard --keep-global-symbol='tc_*' --remove-section=.llvm_addrsig "$whole"
llvm-objcopy-19 --strip-unneeded "$whole"
llvm-ar-19 rcsD "$out" "$whole"
