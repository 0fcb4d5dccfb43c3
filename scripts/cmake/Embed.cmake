# ringout_embed(TARGET SYMBOL FILE) compiles a file into a target of the current folder.
#
# The target's sources then `#include "embedded/SYMBOL.h"`, which declares
#   extern const unsigned char SYMBOL[];   the file's bytes, and a 0 after them
#   extern const size_t SYMBOL_SIZE;       the file's size, without that 0
function(ringout_embed target symbol file)
  cmake_path(ABSOLUTE_PATH file)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}")
  # The header is written when configuring, so that linters find it before anything is built.
  file(CONFIGURE OUTPUT "${stem}.h" CONTENT "#pragma once
#include <stddef.h>
extern const unsigned char ${symbol}[];
extern const size_t ${symbol}_SIZE;
")
  add_custom_command(OUTPUT "${stem}.c"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DINPUT=${file}" "-DOUTPUT=${stem}.c"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Embedding ${file}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# The build runs this same file as a script to write the array.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REPEAT "." 64 one_line)
  string(REGEX REPLACE "(${one_line})" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  file(WRITE "${OUTPUT}" "#include \"${SYMBOL}.h\"
const unsigned char ${SYMBOL}[] = {
${bytes}0};
const size_t ${SYMBOL}_SIZE = sizeof ${SYMBOL} - 1;
")
endif()
