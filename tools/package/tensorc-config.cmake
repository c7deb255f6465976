# find_package(tensorc) gives tensorc::tensorc and tensorc::runtime, which are shared libraries,
# and tensorc::tensorc_static and tensorc::runtime_static. The components are compiler and runtime.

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
_tensorc_import(tensorc::tensorc_static STATIC libtensorc.a m dl pthread -Wl,--build-id)
_tensorc_import(tensorc::runtime_static STATIC libtensorc_runtime.a m dl pthread)

set(tensorc_runtime_FOUND TRUE)
set(tensorc_compiler_FOUND FALSE)
if(TARGET tensorc::tensorc)
  set(tensorc_compiler_FOUND TRUE)
endif()

foreach(_tensorc_component ${tensorc_FIND_COMPONENTS})
  if(tensorc_FIND_REQUIRED_${_tensorc_component} AND NOT tensorc_${_tensorc_component}_FOUND)
    set(tensorc_FOUND FALSE)
    set(tensorc_NOT_FOUND_MESSAGE "This package has no component '${_tensorc_component}'. \
Every package has 'runtime', and the full one has 'compiler' too.")
  endif()
endforeach()
