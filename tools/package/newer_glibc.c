/* What the release's objects, compiled on a newer system, use and glibc 2.28 lacks. */

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

/* NOLINTBEGIN: the names are glibc's. */

/* Zero is always right, and makes shared pointers count atomically. */
char __libc_single_threaded = 0;

/* LLVM names its temporary files with it, and tries again if one is taken. */
uint32_t arc4random(void) {
  uint32_t bits = 0;
  return getrandom(&bits, sizeof bits, GRND_NONBLOCK) == sizeof bits ? bits : (uint32_t)random();
}

/* For the memory column of LLVM's timers, which are never on. */
struct mallinfo2 mallinfo2(void) { return (struct mallinfo2){0}; }

/* NOLINTEND */
