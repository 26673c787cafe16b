"""A generated class, for the demo and the benchmarks. Nobody in it exists."""
