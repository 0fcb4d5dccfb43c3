add_subdirectory(host)
add_subdirectory(rooms)
add_subdirectory(ops)

ringout_program(ringout-server SOURCES main.c USES ringout_ops)
