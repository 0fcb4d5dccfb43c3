foreach(suite body_fields messages snapshots stream versions)
  ringout_test(${suite} USES ringout_wire dep::sodium)
endforeach()
