"""Times tensorc against other libraries and compilers. See docs/benchmarks.md."""
