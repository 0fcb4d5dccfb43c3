add_subdirectory(base)
add_subdirectory(net)
add_subdirectory(sim)
