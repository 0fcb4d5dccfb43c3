# How every library and program of the project is declared.

add_library(ringout_flags INTERFACE)
target_compile_features(ringout_flags INTERFACE c_std_11)
target_compile_definitions(ringout_flags INTERFACE RINGOUT_VERSION="${PROJECT_VERSION}")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(ringout_flags INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
    -Wvla -Wundef -Wwrite-strings -Wformat-security
    $<$<BOOL:${RINGOUT_WERROR}>:-Werror>)
endif()
if(MSVC)
  # The sources use <stdatomic.h>, and hold text that is not ASCII.
  target_compile_options(ringout_flags INTERFACE /experimental:c11atomics /utf-8)
endif()
if(RINGOUT_WEB)
  set(CMAKE_EXECUTABLE_SUFFIX .wasm)
  target_compile_definitions(ringout_flags INTERFACE RINGOUT_WEB)
  # Every browser that has Intl.Segmenter, which the page needs, has these instructions too.
  target_compile_options(ringout_flags INTERFACE -mnontrapping-fptoint -msign-ext)
  # A reactor has no main: the page calls its exports. The stack has no guard, so it comes first in
  # memory, where an overflow traps and overwrites nothing.
  target_link_options(ringout_flags INTERFACE
    -mexec-model=reactor -Wl,-z,stack-size=1048576,--stack-first,--strip-all)
endif()
if(RINGOUT_SANITIZE)
  target_compile_options(ringout_flags INTERFACE
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  target_link_options(ringout_flags INTERFACE -fsanitize=address,undefined)
endif()
# Apple's clang comes without libFuzzer; there the fuzzers only replay their seeds.
if(RINGOUT_FUZZ AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(RINGOUT_LIBFUZZER ON)
  target_compile_options(ringout_flags INTERFACE -fsanitize=fuzzer-no-link
    $<$<NOT:$<BOOL:${RINGOUT_FUZZ_COMPARISONS}>>:-fno-sanitize-coverage=trace-cmp,indirect-calls>)
  target_link_options(ringout_flags INTERFACE -fsanitize=fuzzer-no-link)
elseif(RINGOUT_FUZZ)
  message(WARNING "${CMAKE_C_COMPILER_ID} has no libFuzzer, so RINGOUT_FUZZ does nothing.")
endif()

# ringout_library(NAME SOURCES ... [USES ...]) makes ringout_NAME from the current folder.
# Its headers are included by folder, as in "sim/world.h".
function(ringout_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_library(ringout_${name} STATIC ${ARG_SOURCES})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(ringout_${name} PUBLIC "${parent}")
  target_link_libraries(ringout_${name} PUBLIC ${ARG_USES} PRIVATE ringout_flags)
endfunction()

# ringout_program(NAME SOURCES ... USES ...) makes bin/NAME.
function(ringout_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES} ringout_flags)
  if(WIN32)
    set(folder "${PROJECT_SOURCE_DIR}/scripts/packaging/windows")
    configure_file("${folder}/program.rc.in" ${name}.rc @ONLY)
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.rc")
    # The resources hold a manifest already.
    target_link_options(${name} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
  endif()
endfunction()
