# cmake -B build -DCMAKE_PREFIX_PATH=<the unpacked package> && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(scale CXX)

find_package(tensorc REQUIRED)

add_executable(scale main.cc)
target_compile_features(scale PRIVATE cxx_std_17)
target_link_libraries(scale PRIVATE tensorc::tensorc)
