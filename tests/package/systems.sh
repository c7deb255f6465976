# shellcheck shell=bash disable=SC2046,SC2154
# Checks of `run`: the packages are small, and ask little of a system.
set -e

# newest PREFIX FILE...: the highest version of such symbols that the files need.
newest() { llvm-readelf-19 --version-info "${@:2}" | grep -oP "Name: $1_\K[0-9.]+" | sort -V | tail -1; }
at_most() { printf '%s\n' "$@" | sort --check --version-sort; }
needs_only_old_glibc() {
  at_most "$(newest GLIBC "$@")" 2.28
  llvm-readelf-19 --needed-libs "$@" | awk '/^ / { print $1 }' >needed
  diff /dev/null <(grep -vE '^(lib(c|m|dl|pthread|tensorc)|ld-linux.*)\.so' needed)
}

check_runtimes_are_small_and_run_a_model() {
  for cpu in x86_64 aarch64; do
    options=() runner=() target=x86-64-v2
    if [[ $cpu == aarch64 ]]; then
      options=(--config=aarch64) target=aarch64
      runner=(qemu-aarch64 -cpu cortex-a53 -L "$TENSORC_HOME/old-aarch64/aarch64-conda-linux-gnu/sysroot")
    fi
    unpack full-$cpu "${options[@]}"
    unpack small-$cpu "${options[@]}" --config=cpu_only
    stat --format='%n has %s bytes' {full,small}-$cpu/lib/libtensorc_runtime.so
    (($(stat --format=%s full-$cpu/lib/libtensorc_runtime.so) <= 120000))
    (($(stat --format=%s small-$cpu/lib/libtensorc_runtime.so) <= 64000))
    needs_only_old_glibc {full,small}-$cpu/lib/*.so full-$cpu/bin/tensorc-run
    prints "" echo "$(llvm-readelf-19 --dynamic small-$cpu/bin/tensorc-run)"

    tensorc/bin/tensorc build net.onnx -o $cpu.tcmod --target $target --target opencl,host=$target
    "${runner[@]}" full-$cpu/bin/tensorc-run run $cpu.tcmod image=image.npy --device cpu --out full
    "${runner[@]}" small-$cpu/bin/tensorc-run run $cpu.tcmod image=image.npy --threads 2 --out small
    has_scores full
    has_scores small
    "${runner[@]}" small-$cpu/bin/tensorc-run inspect $cpu.tcmod | grep -o "built without OpenCL"
    prints "exit status 2" "${runner[@]}" small-$cpu/bin/tensorc-run --unknown
  done
  cc -o small_shared c/main.c -Ismall-x86_64/include small-x86_64/lib/libtensorc_runtime.so
  LD_LIBRARY_PATH=small-x86_64/lib scales ./small_shared
}

check_the_cpu_runtime_needs_no_opencl_header() {
  cd "$ROOT"
  clang-19 -std=c++20 -M -DTENSORC_CPU_ONLY -I. -I"$work/tensorc/include" \
    runtime/{api,base,core,cpu,format}/*.cc runtime/opencl/absent.cc >"$work/headers"
  prints 0 awk '/\/CL\// { n++ } END { print n + 0 }' "$work/headers"
}

check_the_compiler_needs_only_old_glibc() {
  needs_only_old_glibc tensorc/bin/* tensorc/lib/*.so tensorc/libexec/tensorc/*
  (cd "$ROOT" && ./bazelw build --show_result=0 --symlink_prefix="$work/link-" //tools/package:_native.so)
  # The limits of manylinux_2_28.
  at_most "$(newest GLIBC link-bin/tools/package/_native.so)" 2.28
  at_most "$(newest GLIBCXX link-bin/tools/package/_native.so)" 3.4.24
  at_most "$(newest CXXABI link-bin/tools/package/_native.so)" 1.3.11
}

# It has five files of glibc 2.28 and nothing else: no /proc, no /dev and no shell.
check_a_bare_old_system_compiles_and_runs_a_model() {
  unshare --map-root-user chroot / true || return "$SKIP"
  mkdir -p root/{lib64,tmp}
  cp -L "$TENSORC_HOME"/old-x86_64/x86_64-conda-linux-gnu/sysroot/lib64/{ld-linux-x86-64.so.2,lib{c,m}.so.6,libdl.so.2,libpthread.so.0} root/lib64
  cp -rl tensorc net.onnx image.npy scale.py root
  inside() { env -u TMPDIR TENSORC_CACHE_DIR=/cache unshare --map-root-user chroot root "$@"; }
  inside /tensorc/bin/tensorc build net.onnx -o net.tcmod
  inside /tensorc/bin/tensorc-run run net.tcmod image=image.npy --out results
  has_scores root/results
  compgen -G 'root/cache/*.tcmod'
  inside /tensorc/bin/tensorc tune scale.py n=1000 --seconds 1 --db records
  [[ -s root/records ]]
  rmdir root/tmp # So it was left empty.
  inside /tensorc/bin/tensorc build scale.py -o scale.tcmod 2>message && return 1
  grep "set TMPDIR" message
}
