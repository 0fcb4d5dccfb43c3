# Builds the browser client as one folder of static files, with the target `page`.
#
# The WebAssembly module comes from a second build of this same project, in web/, where RINGOUT_WEB
# is on. That build compiles only what its `ringout` links. This file sets:
#   RINGOUT_HAS_PAGE    whether the page is built
#   RINGOUT_PAGE_DIR    the folder
#   RINGOUT_PAGE_FILES  the full path of each file in it

set(RINGOUT_HAS_PAGE OFF)
set(RINGOUT_PAGE_DIR "${PROJECT_BINARY_DIR}/page")
set(RINGOUT_PAGE_FILES "")
if(NOT RINGOUT_PAGE OR RINGOUT_WEB)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/Wasi.cmake")
set(wasi_failure "not found")
if(RINGOUT_WASI_CLANG AND RINGOUT_WASI_SYSROOT)
  # Only linking shows that lld and the compiler's runtime are there too.
  set(trial "${PROJECT_BINARY_DIR}/CMakeFiles/wasi_trial")
  file(WRITE "${trial}.c" "int main(void) { return 0; }\n")
  execute_process(
    COMMAND "${RINGOUT_WASI_CLANG}" --target=wasm32-wasi ${WASI_FLAGS} "${trial}.c" -o "${trial}"
    RESULT_VARIABLE wasi_failure OUTPUT_QUIET ERROR_QUIET)
endif()
if(wasi_failure OR NOT RINGOUT_FONT)
  message(WARNING "The browser client is left out, so this build's server has no page to serve. "
    "It needs clang, lld, wasi-libc, clang's runtime for wasm32 and a font: see the group `page` "
    "in scripts/packages.txt. -DRINGOUT_PAGE=OFF leaves it out without this warning.")
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Noble.cmake")
if(NOT RINGOUT_NOBLE)
  message(WARNING "The browser client is left out, so this build's server has no page to serve. "
    "Its encryption needs esbuild, and npm with a registry that answers.")
  return()
endif()
set(RINGOUT_HAS_PAGE ON)

set(RINGOUT_WEB_BUILD_DIR "${PROJECT_BINARY_DIR}/web")
include(ExternalProject)
ExternalProject_Add(page_module
  PREFIX "${PROJECT_BINARY_DIR}/CMakeFiles/page_module"
  SOURCE_DIR "${PROJECT_SOURCE_DIR}"
  BINARY_DIR "${RINGOUT_WEB_BUILD_DIR}"
  CMAKE_ARGS --log-level=WARNING --no-warn-unused-cli
    --toolchain "${CMAKE_CURRENT_LIST_DIR}/WasiToolchain.cmake"
    -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_C_FLAGS_RELEASE=-O2\ -DNDEBUG
    -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    -DRINGOUT_FONT=${RINGOUT_FONT}
    -DRINGOUT_WASI_CLANG=${RINGOUT_WASI_CLANG}
    -DRINGOUT_WASI_SYSROOT=${RINGOUT_WASI_SYSROOT}
    -DRINGOUT_TESTS=${RINGOUT_TESTS}
    -DRINGOUT_WERROR=${RINGOUT_WERROR}
  BUILD_COMMAND "${CMAKE_COMMAND}" --build . --config Release --target ringout
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS "${RINGOUT_WEB_BUILD_DIR}/bin/ringout.wasm"
  INSTALL_COMMAND "")

function(ringout_page_file source name)
  add_custom_command(OUTPUT "${RINGOUT_PAGE_DIR}/${name}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${source}" "${RINGOUT_PAGE_DIR}/${name}"
    DEPENDS "${source}"
    COMMENT "Copying ${name} into the page"
    VERBATIM)
  set(RINGOUT_PAGE_FILES ${RINGOUT_PAGE_FILES} "${RINGOUT_PAGE_DIR}/${name}" PARENT_SCOPE)
endfunction()

ringout_page_file("${RINGOUT_WEB_BUILD_DIR}/bin/ringout.wasm" ringout.wasm)
ringout_page_file("${RINGOUT_FONT}" font.ttf)
ringout_page_file("${RINGOUT_NOBLE}" noble.js)
ringout_page_file("${PROJECT_SOURCE_DIR}/scripts/packaging/ringout.svg" icon.svg)
file(GLOB page_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/client/platform/web/page/*")
# index.html names every module, or a browser would need a round trip for each level of imports.
set(MODULE_PRELOADS "<link rel=\"modulepreload\" href=\"noble.js\">")
list(FILTER page_sources EXCLUDE REGEX "/index\\.html$")
foreach(source IN LISTS page_sources)
  cmake_path(GET source FILENAME name)
  ringout_page_file("${source}" "${name}")
  if(name MATCHES "\\.js$" AND NOT name MATCHES "^(boot|metronome)\\.js$")
    string(APPEND MODULE_PRELOADS "\n    <link rel=\"modulepreload\" href=\"${name}\">")
  endif()
endforeach()
configure_file("${PROJECT_SOURCE_DIR}/client/platform/web/page/index.html"
  "${PROJECT_BINARY_DIR}/CMakeFiles/index.html" @ONLY)
ringout_page_file("${PROJECT_BINARY_DIR}/CMakeFiles/index.html" index.html)

# The folder can be published as it is, so it keeps nothing from an earlier build.
file(GLOB stale_files "${RINGOUT_PAGE_DIR}/*")
list(REMOVE_ITEM stale_files ${RINGOUT_PAGE_FILES})
if(stale_files)
  file(REMOVE ${stale_files})
endif()

add_custom_target(page ALL DEPENDS ${RINGOUT_PAGE_FILES})
add_dependencies(page page_module)
