# Finds the system's libraries and offers each as dep::NAME.
#
# WebAssembly has none of them. There each is an empty target, so that the same lists can be read,
# and client/platform/web/stand_in fills in the few that the page links.

if(RINGOUT_WEB)
  add_library(Threads::Threads INTERFACE IMPORTED)
else()
  find_package(PkgConfig QUIET)
  find_package(Threads REQUIRED)
endif()

# pkg-config only gives hints, because Homebrew and vcpkg do not ship a .pc file for everything.
# An OPTIONAL library that is missing has no target.
function(ringout_dependency name)
  cmake_parse_arguments(ARG "OPTIONAL" "PKG;HEADER;DEBIAN" "LIBRARY;SUFFIXES" ${ARGN})
  if(RINGOUT_WEB)
    add_library(dep::${name} INTERFACE IMPORTED)
    return()
  endif()
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(HINT_${name} QUIET ${ARG_PKG})
  endif()
  find_path(${name}_INCLUDE_DIR ${ARG_HEADER}
    HINTS ${HINT_${name}_INCLUDE_DIRS} PATH_SUFFIXES ${ARG_SUFFIXES})
  find_library(${name}_LIBRARY NAMES ${ARG_LIBRARY} HINTS ${HINT_${name}_LIBRARY_DIRS})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    if(ARG_OPTIONAL)
      return()
    endif()
    message(FATAL_ERROR
      "${name} is missing. Run scripts/build, or install it (on Debian: ${ARG_DEBIAN}).")
  endif()
  add_library(dep::${name} UNKNOWN IMPORTED)
  set_target_properties(dep::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

add_library(dep::math INTERFACE IMPORTED)
if(NOT MSVC)
  target_link_libraries(dep::math INTERFACE m)
endif()

ringout_dependency(enet PKG libenet HEADER enet/enet.h LIBRARY enet DEBIAN libenet-dev)
ringout_dependency(sodium PKG libsodium HEADER sodium.h LIBRARY sodium libsodium
  DEBIAN libsodium-dev)
ringout_dependency(utf8proc PKG libutf8proc HEADER utf8proc.h LIBRARY utf8proc
  DEBIAN libutf8proc-dev)
ringout_dependency(jansson PKG jansson HEADER jansson.h LIBRARY jansson DEBIAN libjansson-dev)
ringout_dependency(expat PKG expat HEADER expat.h LIBRARY expat libexpat DEBIAN libexpat1-dev)
ringout_dependency(zlib PKG zlib HEADER zlib.h LIBRARY z zlib DEBIAN zlib1g-dev)
ringout_dependency(zstd PKG libzstd HEADER zstd.h LIBRARY zstd DEBIAN libzstd-dev)
ringout_dependency(event PKG libevent HEADER event2/event.h LIBRARY event DEBIAN libevent-dev)
if(WIN32)
  target_link_libraries(dep::enet INTERFACE ws2_32 winmm)
endif()

set(RINGOUT_HAS_OPENSSL OFF)
set(RINGOUT_HAS_WSLAY OFF)
if(RINGOUT_BROWSERS AND NOT RINGOUT_WEB)
  ringout_dependency(ssl PKG libssl HEADER openssl/ssl.h LIBRARY ssl libssl OPTIONAL)
  # This header came with OpenSSL 3.
  ringout_dependency(crypto PKG libcrypto HEADER openssl/core_names.h LIBRARY crypto libcrypto
    OPTIONAL)
  ringout_dependency(wslay PKG libwslay HEADER wslay/wslay.h LIBRARY wslay OPTIONAL)
  if(NOT TARGET dep::ssl OR NOT TARGET dep::crypto)
    message(WARNING "OpenSSL 3 is missing (on Debian: libssl-dev), so this build's servers take no "
      "browser players. -DRINGOUT_BROWSERS=OFF leaves them out without this warning.")
  else()
    set(RINGOUT_HAS_OPENSSL ON)
    target_link_libraries(dep::ssl INTERFACE dep::crypto)
    target_link_libraries(dep::crypto INTERFACE ${CMAKE_DL_LIBS}
      "$<$<BOOL:${WIN32}>:ws2_32;crypt32>")
    if(TARGET dep::wslay)
      set(RINGOUT_HAS_WSLAY ON)
    else()
      message(WARNING "wslay is missing (on Debian: libwslay-dev), so this build's servers have no "
        "WebSocket for browsers that UDP does not reach.")
    endif()
  endif()
endif()

if(RINGOUT_CLIENT)
  ringout_dependency(sdl PKG sdl2 HEADER SDL.h SUFFIXES SDL2 LIBRARY SDL2 DEBIAN libsdl2-dev)
  # SDL.h would pull in every x86 intrinsic, which takes longer to read than most of our files.
  target_compile_definitions(dep::sdl INTERFACE SDL_DISABLE_IMMINTRIN_H)
  ringout_dependency(sdl_ttf PKG SDL2_ttf HEADER SDL_ttf.h SUFFIXES SDL2 LIBRARY SDL2_ttf
    DEBIAN libsdl2-ttf-dev)
  ringout_dependency(sdl_image PKG SDL2_image HEADER SDL_image.h SUFFIXES SDL2 LIBRARY SDL2_image
    DEBIAN libsdl2-image-dev)
  ringout_dependency(sdl_mixer PKG SDL2_mixer HEADER SDL_mixer.h SUFFIXES SDL2 LIBRARY SDL2_mixer
    DEBIAN libsdl2-mixer-dev)
endif()

option(RINGOUT_PORT_MAPPING "Ask a home router to forward ports, if miniupnpc is there" ON)
if(RINGOUT_PORT_MAPPING)
  ringout_dependency(miniupnpc PKG miniupnpc HEADER miniupnpc/miniupnpc.h LIBRARY miniupnpc OPTIONAL)
  if(NOT TARGET dep::miniupnpc)
    message(WARNING "miniupnpc is missing (on Debian: libminiupnpc-dev), so this build cannot ask a "
      "router to forward ports. -DRINGOUT_PORT_MAPPING=OFF leaves that out without this warning.")
  elseif(WIN32)
    target_link_libraries(dep::miniupnpc INTERFACE ws2_32 iphlpapi)
    # Without this its header expects a DLL. With it, a DLL's import library links too.
    target_compile_definitions(dep::miniupnpc INTERFACE MINIUPNP_STATICLIB)
  endif()
endif()

if(RINGOUT_TESTS)
  ringout_dependency(cmocka PKG cmocka HEADER cmocka.h LIBRARY cmocka DEBIAN libcmocka-dev)
endif()
