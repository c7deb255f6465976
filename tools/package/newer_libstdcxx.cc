// What the Python extension uses and the libstdc++ of GCC 8 lacks.

#include <bits/functexcept.h>

#include <new>

// NOLINTNEXTLINE: the name is the library's.
void std::__throw_bad_array_new_length() { throw std::bad_array_new_length(); }
