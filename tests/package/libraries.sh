# shellcheck shell=bash disable=SC2046,SC2154
# Checks of `run`: the libraries link into programs and plug-ins.

check_exports() {
  for library in tensorc/lib/*.so tensorc/lib/*.a; do
    [[ $library == *.so ]] && table=--dynamic || table=--extern-only
    nm "$table" --defined-only "$library" | awk 'NF == 3 { print $3 }' >symbols
    grep -qx tc_function_call symbols
    diff /dev/null <(grep -v '^tc_' symbols)
  done
}

check_compiler_links_from_c() {
  source="$ROOT/tests/package/compile_from_c.c"
  cc -std=c99 -o shared "$source" $(pkg-config --cflags --libs tensorc)
  cc -std=c99 -static -o static "$source" $(pkg-config --cflags --libs --static tensorc)
  for program in shared static; do
    LD_LIBRARY_PATH=tensorc/lib "./$program" "$program.tcmod" <scale.py
  done
  cmp shared.tcmod static.tcmod
  prints 0 awk '/ w .*pthread/ { n++ } END { print n + 0 }' <(nm tensorc/lib/libtensorc.a)
}

check_host_with_its_own_abseil_and_llvm() {
  clang++-19 -std=c++20 -fuse-ld=lld -o host "$ROOT/tests/package/host_with_abseil.cc" \
    -Itensorc/include -isystem "$(llvm-config-19 --includedir)" tensorc/lib/libtensorc.a \
    -Wl,-Bstatic $(pkg-config --libs absl_statusor absl_flat_hash_map) -Wl,-Bdynamic -lLLVM-19
  prints "host 42 refused" ./host
}

check_plug_ins_export_nothing_of_ours() {
  # The same source as a plug-in, and a host that calls its `main`.
  cat >load.c <<'END'
#include <dlfcn.h>
int main(int argc, char** argv) {
  return ((int (*)(int, char**))dlsym(dlopen(argv[1], RTLD_NOW), "main"))(argc - 1, argv + 1);
}
END
  cc -o load load.c -ldl
  plug_in() { cc -shared -fPIC -Itensorc/include -o "$@" -Wl,--no-undefined -lm; }
  plug_in compiles.so "$ROOT/tests/package/compile_from_c.c" tensorc/lib/libtensorc.a
  plug_in runs.so c/main.c tensorc/lib/libtensorc_runtime.a
  ./load ./compiles.so plugged.tcmod <scale.py
  scales ./load ./runs.so plugged.tcmod
  nm --dynamic --defined-only --just-symbols compiles.so runs.so >symbols
  prints $'main\nmain' grep -vE '^$|:$' symbols
}

check_versions_agree() {
  version=$(pkg-config --modversion tensorc_runtime)
  prints "$version" pkg-config --modversion tensorc
  prints "tensorc $version" tensorc/bin/tensorc --version
  prints "tensorc-run $version" tensorc/bin/tensorc-run --version
  grep -qxF "__version__ = \"$version\"" "$ROOT/c_api/python/tensorc/__init__.py"
}

check_cmake_knows_versions_and_components() {
  unpack runtime
  # finds PACKAGE ARGUMENTS
  # shellcheck disable=SC2317  # `prints` calls it.
  finds() {
    rm -rf finding && mkdir finding
    printf 'cmake_minimum_required(VERSION 3.19)\nproject(p NONE)\nfind_package(tensorc %s)\n%s\n' \
      "$2" "message(\${tensorc_FOUND})" >finding/CMakeLists.txt
    cmake -S finding -B finding/build -DCMAKE_PREFIX_PATH="$work/$1" 2>&1 | grep -x '[01]'
  }
  prints 1 finds tensorc "0.1 COMPONENTS compiler runtime"
  prints 1 finds runtime "0.1...<99 COMPONENTS runtime OPTIONAL_COMPONENTS compiler"
  prints 0 finds runtime "COMPONENTS compiler"
  prints 0 finds tensorc 99
  prints 0 finds tensorc "0...<0.1"
}

check_two_objects_link_into_one_static_program() {
  for name in first second; do tensorc/bin/tensorc build scale.py --emit object -o $name.o; done
  cat >both.c <<'END'
#include "first.h"
#include "second.h"
int main(void) {
  float x[2] = {1, 2};
  int64_t n = 2;
  DLTensor tensor = {x, {kDLCPU, 0}, 1, {kDLFloat, 32, 1}, &n, NULL, 0};
  tc_context* context;
  first_functions first;
  second_functions second;
  tc_error* error = tc_context_create(NULL, &context);
  if (!error) error = first_load(context, NULL, &first);
  if (!error) error = second_load(context, NULL, &second);
  if (!error) error = first_scale(&first, &tensor, 3, &tensor);
  if (!error) error = second_scale(&second, &tensor, 5, &tensor);
  return error || x[1] != 30;
}
END
  cc -static -o both both.c first.o second.o $(pkg-config --cflags --libs --static tensorc_runtime)
  ./both
}

check_objects_unwind_and_keep_branch_protection() {
  for entry in "x86-64-v3=IBT, SHSTK" "aarch64=BTI, PAC"; do
    tensorc/bin/tensorc build net.onnx --target "${entry%=*}" --emit object -o marked.o
    llvm-readelf-19 --notes marked.o | grep -F "feature: ${entry#*=}"
    prints "$(llvm-readelf-19 --symbols marked.o | grep -c ' FUNC ')" \
      grep -c ' FDE ' <(llvm-dwarfdump-19 --eh-frame marked.o)
  done
}
