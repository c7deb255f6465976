#include "tools/cli/program.h"

int main(int argc, char** argv) { return tensorc::cli::Main(argc, argv, nullptr); }
