# Makes the page's noble.js, its one module that we did not write: the parts of @noble that
# client/platform/web/noble/noble.js names, from the packages that the lock file there pins.
#
# It runs when configuring, so that a machine without the tools or the registry gets a build without
# the page instead of one that fails. It sets RINGOUT_NOBLE to the file, or to nothing.

find_program(RINGOUT_NPM NAMES npm npm.cmd)
find_program(RINGOUT_ESBUILD esbuild)

function(ringout_make_noble)
  set(RINGOUT_NOBLE "" PARENT_SCOPE)
  set(folder "${PROJECT_BINARY_DIR}/noble")
  set(bundle "${folder}/bundle.js")
  foreach(name noble.js package.json package-lock.json)
    configure_file("${PROJECT_SOURCE_DIR}/client/platform/web/noble/${name}" "${folder}/${name}"
      COPYONLY)
    if("${folder}/${name}" IS_NEWER_THAN "${bundle}")
      file(REMOVE "${bundle}")
    endif()
  endforeach()
  if(NOT EXISTS "${bundle}")
    execute_process(
      COMMAND "${RINGOUT_NPM}" ci --ignore-scripts --prefer-offline --no-audit --no-fund
        --loglevel error
      WORKING_DIRECTORY "${folder}" RESULT_VARIABLE npm_failure OUTPUT_QUIET)
    execute_process(
      COMMAND "${RINGOUT_ESBUILD}" noble.js --bundle --format=esm --minify --target=es2020
        --legal-comments=none --log-level=error
      WORKING_DIRECTORY "${folder}" RESULT_VARIABLE esbuild_failure OUTPUT_VARIABLE code)
    if(npm_failure OR esbuild_failure)
      return()
    endif()
    set(licences "")
    foreach(package ciphers curves hashes)
      file(READ "${folder}/node_modules/@noble/${package}/LICENSE" licence)
      string(APPEND licences "/* @noble/${package}\n${licence}*/\n")
    endforeach()
    file(WRITE "${bundle}" "${licences}${code}")
  endif()
  set(RINGOUT_NOBLE "${bundle}" PARENT_SCOPE)
endfunction()

ringout_make_noble()
