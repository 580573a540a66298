"""Generated files with made-up people, for the demo, the drills, the benchmarks and the tests."""
