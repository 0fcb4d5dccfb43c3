ringout_library(store
  SOURCES store/key_file.c store/pins.c store/replay_file.c store/settings.c
  USES ringout_input ringout_modes ringout_netcode ringout_options)

# What the desktop and the page share.
ringout_library(app
  SOURCES
    app.c
    ballot_maps.c
    dojo_scene.c
    flags.c
    hosting.c
    map_shelf.c
    match_view.c
    screen_stack.c
    uplink.c
    loop/frame.c
    loop/start.c
    screens/chat.c
    screens/coach.c
    screens/controls.c
    screens/dojo.c
    screens/emote_picker.c
    screens/how_to_play.c
    screens/hud_keys.c
    screens/lobby.c
    screens/match.c
    screens/match_seats.c
    screens/menu.c
    screens/move_labels.c
    screens/name_field.c
    screens/names.c
    screens/notice.c
    screens/outfit.c
    screens/password.c
    screens/person.c
    screens/players.c
    screens/room_invite.c
    screens/room_maps.c
    screens/room_setup.c
    screens/rooms.c
    screens/settings.c
    screens/title.c
    screens/visit.c
  USES
    ringout_audio ringout_compression ringout_dojo
    ringout_host ringout_hud ringout_simulated ringout_store ringout_ui
    ringout_world_view)

if(RINGOUT_WEB)
  ringout_program(ringout SOURCES page/launch.c page/page.c page/report.c USES ringout_app)
  return()
endif()

ringout_library(desktop
  SOURCES
    lan.c
    desktop/desktop.c
    desktop/net_thread.c
    screens/host_setup.c
    screens/invite.c
    screens/join.c
    screens/replay.c
    screens/replays.c
    screens/trust.c
  USES ringout_app ringout_mapping ringout_recorder)

ringout_program(ringout SOURCES desktop/main.c USES ringout_desktop)
if(WIN32)
  set_target_properties(ringout PROPERTIES WIN32_EXECUTABLE ON)
  # It turns the command line into UTF-8.
  find_library(sdl_main_LIBRARY SDL2main PATH_SUFFIXES manual-link REQUIRED)
  target_link_libraries(ringout PRIVATE $<$<BOOL:${MINGW}>:mingw32> "${sdl_main_LIBRARY}" dep::sdl)
endif()
