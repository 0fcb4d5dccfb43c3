# This library is pure: it uses no thread, clock, file or socket.
ringout_library(base SOURCES error.c text.c text_decode.c utf8.c USES dep::utf8proc)

if(RINGOUT_WEB)
  # The few calls that a page can make are in client/platform/web.
  add_library(ringout_os ALIAS ringout_base)
else()
  ringout_library(os SOURCES os/errand.c os/file.c os/heap.c os/os_net_common.c USES ringout_base Threads::Threads)
endif()
if(WIN32)
  target_sources(ringout_os PRIVATE
    os/os_net_windows.c os/os_service_windows.c os/os_windows.c os/text_windows.c)
  target_link_libraries(ringout_os PUBLIC ws2_32 psapi)
elseif(NOT RINGOUT_WEB)
  target_sources(ringout_os PRIVATE os/os_net_posix.c os/os_posix.c os/os_service_posix.c)
endif()

if(NOT RINGOUT_WEB)
  ringout_library(deflate SOURCES deflate/deflate.c USES ringout_base dep::zlib)
endif()

ringout_library(recorder SOURCES recorder/recorder.c recorder/recording_folder.c USES ringout_os)

ringout_library(options
  SOURCES
    options/option_table.c
    options/option_value.c
    options/options.c
    options/options_config.c
    options/options_environment.c
    options/options_print.c
  USES ringout_base)
