ringout_library(rooms SOURCES door.c room_code.c room_table.c rooms.c USES ringout_host)
