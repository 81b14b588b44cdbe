find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Adds the sources of a folder to a front end.
function(ti_front_end target folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
    target_link_libraries(${target} PUBLIC ${ARGN})
    ti_optimize_lightly(${target})
    ti_compile_by_folder(${target})
endfunction()

add_library(ti_requests STATIC)
ti_front_end(ti_requests requests ti_core)

add_executable(tinspect)
ti_front_end(tinspect cli ti_requests CLI11::CLI11)

add_library(tinspect-python MODULE)
ti_front_end(tinspect-python native ti_requests nlohmann_json::nlohmann_json)
set_target_properties(tinspect-python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
target_link_options(tinspect-python PRIVATE LINKER:-z,nodelete LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)

add_custom_target(programs DEPENDS tinspect tinspect-python)
if(TI_WINDOW)
    add_executable(tensor-inspector)
    ti_front_end(tensor-inspector gui ti_shell)
    add_dependencies(programs tensor-inspector)
endif()
