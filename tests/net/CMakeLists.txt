add_library(ringout_net_rig STATIC rig.c by_hand.c)
target_link_libraries(ringout_net_rig
  PUBLIC ringout_swarm ringout_testing PRIVATE ringout_flags)

ringout_test(ip USES ringout_net) # which shows that the library links by itself
foreach(suite address identity link transport secure gate golden query narrow_path)
  ringout_test(${suite} USES ringout_net_rig)
endforeach()
# This suite reaches into ENet, to make a real end misbehave.
ringout_test(udp USES ringout_net_rig dep::enet)

ringout_program(map_ports SOURCES map_ports.c USES ringout_mapping) # for tests/networks

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  ringout_program(without_ipv6 SOURCES without_ipv6.c) # for tests/networks
  foreach(suite discovery own_addresses)
    ringout_program(test_net_${suite} SOURCES test_${suite}.c USES ringout_net_rig dep::enet)
    add_test(NAME net.${suite}
      COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/on-private-lan" $<TARGET_FILE:test_net_${suite}>)
    set_tests_properties(net.${suite} PROPERTIES LABELS unit TIMEOUT 600 SKIP_RETURN_CODE 77)
  endforeach()
endif()
