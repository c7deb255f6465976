# find_package(tensorc) gives tensorc::tensorc and tensorc::runtime, which are shared libraries,
# and tensorc::tensorc_static and tensorc::runtime_static.

function(_tensorc_import target kind file)
  get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  if(NOT TARGET ${target} AND EXISTS "${prefix}/lib/${file}")
    add_library(${target} ${kind} IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION "${prefix}/lib/${file}"
      INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
      INTERFACE_LINK_LIBRARIES "${ARGN}")
  endif()
endfunction()

_tensorc_import(tensorc::tensorc SHARED libtensorc.so)
_tensorc_import(tensorc::runtime SHARED libtensorc_runtime.so)
_tensorc_import(tensorc::tensorc_static STATIC libtensorc.a stdc++ m dl pthread)
_tensorc_import(tensorc::runtime_static STATIC libtensorc_runtime.a m dl pthread)
