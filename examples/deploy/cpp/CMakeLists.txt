# cmake -B build -DCMAKE_PREFIX_PATH=<the unpacked package> && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(encode CXX)

find_package(tensorc 0.1 REQUIRED COMPONENTS runtime)

add_executable(encode main.cc)
target_compile_features(encode PRIVATE cxx_std_17)
target_link_libraries(encode PRIVATE tensorc::runtime)
