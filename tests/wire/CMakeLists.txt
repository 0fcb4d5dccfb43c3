foreach(suite messages snapshots stream)
  ringout_test(${suite} USES ringout_wire dep::sodium)
endforeach()
