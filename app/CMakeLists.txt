find_package(CLI11 REQUIRED)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(tinspect ${cli_sources})
target_link_libraries(tinspect PRIVATE ti_core CLI11::CLI11)

if(TI_WINDOW)
    add_executable(tensor-inspector gui/main.cpp)
    target_link_libraries(tensor-inspector PRIVATE ti_shell)
endif()
