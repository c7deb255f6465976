/* A package's bin/tensorc. The loader needs /proc to find a program's libraries relative to it, but
 * not a library's, so the commands are in a library that this opens by its full path. */

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

static const char kCommands[] = "/../libexec/tensorc/commands.so";

int main(int argc, char** argv) {
  char path[PATH_MAX + sizeof kCommands];
  if (!realpath((const char*)getauxval(AT_EXECFN), path)) { /* NOLINT(performance-no-int-to-ptr) */
    perror("tensorc: cannot find its own file");
    return 1;
  }
  memcpy(strrchr(path, '/'), kCommands, sizeof kCommands);
  void* commands = dlopen(path, RTLD_NOW);
  void* entry = commands ? dlsym(commands, "main") : NULL;
  if (!entry) {
    fprintf(stderr, "tensorc: %s\n", dlerror());
    return 1;
  }
  return ((int (*)(int, char**))entry)(argc, argv);
}
