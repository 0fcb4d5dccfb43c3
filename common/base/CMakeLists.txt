ringout_library(base
  SOURCES
    error.c
    file.c
    $<IF:$<BOOL:${WIN32}>,os_windows.c,os_posix.c>
    recorder.c
    recording_folder.c
    text.c
    text_decode.c
    utf8.c
    option_value.c
    options.c
    options_config.c
    options_environment.c
    options_print.c
    $<IF:$<BOOL:${WIN32}>,os_service_windows.c,os_service_posix.c>
  USES dep::utf8proc Threads::Threads)

if(WIN32)
  target_sources(ringout_base PRIVATE os_net_windows.c)
  target_link_libraries(ringout_base PUBLIC ws2_32 psapi)
else()
  target_sources(ringout_base PRIVATE os_net_posix.c)
endif()
