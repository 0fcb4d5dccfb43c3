# Benchmarks print figures and judge nothing, so they are built with the tests but are not among them.
ringout_program(bench_world SOURCES bench_world.c USES ringout_maps)
