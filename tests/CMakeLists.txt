find_package(Python3 COMPONENTS Interpreter REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_library(ringout_testing INTERFACE)
target_include_directories(ringout_testing INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(ringout_testing INTERFACE
  TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" CMOCKA_DISABLE_DEPRECATION_WARNINGS)
target_link_libraries(ringout_testing INTERFACE dep::cmocka)

# ringout_test(NAME USES ...) runs the cmocka suite test_NAME.c as FOLDER.NAME.
function(ringout_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  ringout_program(test_${folder}_${name} SOURCES test_${name}.c ${ARG_SOURCES}
    USES ringout_testing ${ARG_USES})
  add_test(NAME ${folder}.${name} COMMAND test_${folder}_${name})
  set_tests_properties(${folder}.${name} PROPERTIES LABELS unit TIMEOUT 600)
endfunction()

# ringout_e2e_test(NAME) runs e2e/test_NAME.py against the real programs as e2e.NAME.
function(ringout_e2e_test name)
  add_test(NAME e2e.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/tests/e2e")
  set_tests_properties(e2e.${name} PROPERTIES LABELS e2e TIMEOUT 600
    ENVIRONMENT "TEST_BIN_DIR=${PROJECT_BINARY_DIR}/bin;TEST_TOOL_DIR=${PROJECT_BINARY_DIR}/tests/bin")
endfunction()

add_subdirectory(base)
add_subdirectory(bench)
add_subdirectory(compatibility)
add_subdirectory(fuzz)
add_subdirectory(import)
add_subdirectory(maps)
add_subdirectory(game)
add_subdirectory(dojo)
add_subdirectory(sim)
add_subdirectory(net)
add_subdirectory(web)
add_subdirectory(flood)
if(RINGOUT_CLIENT)
  add_subdirectory(view)
  add_subdirectory(audio)
  add_subdirectory(desktop)
  add_subdirectory(hud)
endif()
add_subdirectory(ops)
add_subdirectory(page)
add_subdirectory(netcode)
add_subdirectory(rooms)
add_subdirectory(wire)
