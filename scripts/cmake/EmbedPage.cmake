# ringout_embed_page(TARGET) compiles the page's files, gzipped, into a target of the current folder,
# as the PAGE_FILES of server/ops/page/page_file.h.
function(ringout_embed_page target)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/page_files.c")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${RINGOUT_PAGE_FILES}" "-DOUTPUT=${output}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${RINGOUT_PAGE_FILES} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    COMMENT "Compressing and embedding the page"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  if(RINGOUT_HAS_PAGE)
    add_dependencies(${target} page)
  endif()
endfunction()

# The build runs this same file as a script to write the table.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(rows "")
  set(count 0)
  string(REPEAT "." 64 one_line)
  foreach(path IN LISTS FILES)
    file(ARCHIVE_CREATE OUTPUT "${OUTPUT}.gz" PATHS "${path}"
      FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
    # A gzip header holds the time, in its second four bytes. Zeros keep the build reproducible.
    file(READ "${OUTPUT}.gz" start LIMIT 4 HEX)
    file(READ "${OUTPUT}.gz" rest OFFSET 8 HEX)
    string(REGEX REPLACE "(${one_line})" "\\1\n" hex "${start}00000000${rest}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char FILE_${count}[] = {\n${bytes}};\n")

    cmake_path(GET path FILENAME name)
    file(SIZE "${path}" size)
    file(SHA256 "${path}" hash)
    string(SUBSTRING "${hash}" 0 24 hash)
    string(APPEND rows "{\"${name}\", \"${hash}\", ${size}, FILE_${count}, sizeof FILE_${count}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  file(REMOVE "${OUTPUT}.gz")
  file(WRITE "${OUTPUT}" "#include \"ops/page/page_file.h\"
_Static_assert(${count} <= PAGE_MAX_FILES, \"raise PAGE_MAX_FILES\");
${arrays}const PageFile PAGE_FILES[] = {
${rows}{0}};
")
endif()
