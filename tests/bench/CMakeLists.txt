# Benchmarks print figures and judge nothing, so they are built with the tests but are not among them.
ringout_program(bench_world SOURCES bench_world.c USES ringout_maps)
ringout_program(bench_feel SOURCES bench_feel.c USES ringout_netcode_rig)
ringout_program(bench_room_costs SOURCES bench_room_costs.c USES ringout_netcode_rig)
ringout_program(bench_seek SOURCES bench_seek.c USES ringout_netcode_rig)
if(RINGOUT_CLIENT)
  ringout_program(bench_frame SOURCES bench_frame.c USES ringout_exhibition ringout_hud)
  ringout_program(bench_hud SOURCES bench_hud.c USES ringout_hud_booth)
endif()
