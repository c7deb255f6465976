/* A C program that compiles the script on its standard input into the file that it is given. */

#include <stdio.h>
#include <tensorc/compiler.h>

int main(int argc, char** argv) {
  static char text[4096];
  const size_t size = fread(text, 1, sizeof text, stdin);
  tc_context* context = NULL;
  tc_program* program = NULL;
  tc_module* module = NULL;
  tc_error* error = tc_context_create(NULL, &context);
  if (!error) error = tc_program_parse(text, size, NULL, &program);
  if (!error) error = tc_compile(context, program, NULL, &module);
  if (!error) error = tc_module_save(module, argv[argc - 1]);
  if (error) fprintf(stderr, "%s\n", tc_error_message(error));
  return error != NULL;
}
