ringout_library(store
  SOURCES store/key_file.c store/pins.c store/replay_file.c store/settings.c
  USES ringout_input ringout_modes ringout_netcode ringout_options ringout_os ringout_secure)

ringout_library(app
  SOURCES
    app.c
    flags.c
    hosting.c
    lan.c
    match_view.c
    net_thread.c
    screen_stack.c
    uplink.c
    window.c
    loop/frame.c
    loop/start.c
    screens/chat.c
    screens/controls.c
    screens/hud_keys.c
    screens/invite.c
    screens/join.c
    screens/match.c
    screens/match_seats.c
    screens/menu.c
    screens/names.c
    screens/notice.c
    screens/password.c
    screens/players.c
    screens/replay.c
    screens/replays.c
    screens/settings.c
    screens/setup.c
    screens/title.c
    screens/trust.c
    screens/visit.c
  USES
    ringout_audio ringout_netcode ringout_host ringout_hud ringout_import ringout_store ringout_ui
    ringout_options ringout_recorder
    ringout_secure ringout_simulated ringout_udp ringout_world_view dep::sdl_image)
ringout_embed(ringout_app WINDOW_ICON "${PROJECT_SOURCE_DIR}/scripts/packaging/ringout.svg")

ringout_program(ringout SOURCES loop/main.c USES ringout_app)
if(WIN32)
  # It turns the command line into UTF-8.
  find_library(sdl_main_LIBRARY SDL2main PATH_SUFFIXES manual-link REQUIRED)
  target_link_libraries(ringout PRIVATE $<$<BOOL:${MINGW}>:mingw32> "${sdl_main_LIBRARY}" dep::sdl)
endif()
