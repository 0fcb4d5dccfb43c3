ringout_library(netcode_rig SOURCES aim.c audit.c by_hand.c fight.c rig.c rivals.c surprises.c
  USES ringout_recorder ringout_rooms ringout_swarm)

foreach(suite admission bad_servers chains clocks culling downloads feel guests input_buffer
              input_delay input_pace links matches newcomers news outfits pairing prediction replays seats)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

ringout_program(turmoil SOURCES download_watch.c ledger.c random_links.c room_turmoil.c turmoil.c
  USES ringout_netcode_rig ringout_options)
add_test(NAME netcode.turmoil COMMAND turmoil --seed 1 --minutes 10)
add_test(NAME netcode.turmoil_in_rooms COMMAND turmoil --rooms --seed 1 --minutes 6)
set_tests_properties(netcode.turmoil netcode.turmoil_in_rooms PROPERTIES LABELS unit TIMEOUT 600)

ringout_e2e_test(swarm)

# Adds to the list `out` the file of `target`, and of each library of ours that it links.
function(collect_linked_libraries out target)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY" AND NOT "$<TARGET_FILE:${target}>" IN_LIST ${out})
    list(APPEND ${out} "$<TARGET_FILE:${target}>")
    get_target_property(uses ${target} LINK_LIBRARIES)
    list(FILTER uses INCLUDE REGEX "^ringout_")
    foreach(used IN LISTS uses)
      collect_linked_libraries(${out} ${used})
    endforeach()
    set(${out} ${${out}} PARENT_SCOPE)
  endif()
endfunction()

# The allowed list has the names that Linux's C library gives its functions.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  collect_linked_libraries(pure_libraries ringout_netcode)
  collect_linked_libraries(pure_libraries ringout_rooms)
  add_test(NAME netcode.symbols COMMAND Python3::Interpreter -B
    "${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.py" "${CMAKE_NM}" ${pure_libraries})
  set_tests_properties(netcode.symbols PROPERTIES LABELS unit)
endif()
ringout_test(input_log USES ringout_netcode)
