# What pip builds: the project itself, in the checkout's own build folder, so that nothing is compiled twice.
cmake_minimum_required(VERSION 3.25)
project(TensorInspectorPython NONE)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(TI_BUILD_DIR ${root}/build CACHE PATH "Where the project is built, or has been")
set(TI_BUNDLE_DIR "" CACHE PATH "Further files for the package, as app/wheel gathers them")

# Ubuntu has the same packages under other names, so there CMake says what it lacks.
if(EXISTS /etc/os-release)
    file(STRINGS /etc/os-release debian REGEX "^ID=debian$")
endif()
execute_process(COMMAND bash -c [[source app/setup.sh && missing_among "${build_packages[@]}"]]
    WORKING_DIRECTORY ${root} OUTPUT_VARIABLE missing OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
if(missing AND debian)
    message(FATAL_ERROR "Tensor Inspector is compiled here, and system packages are missing. Install them with\n"
        "  sudo apt-get install ${missing}\n" "or install a wheel that app/wheel has built on another machine.")
endif()

if(NOT EXISTS ${TI_BUILD_DIR}/build.ninja)
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${root} -B ${TI_BUILD_DIR} --preset release RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "A library is missing, as said above. app/setup.sh lists them all by their Debian names.")
    endif()
endif()
add_custom_target(programs ALL COMMAND ${CMAKE_COMMAND} --build ${TI_BUILD_DIR} --target programs USES_TERMINAL)

set(programs tinspect tensor-inspector libtinspect-python.so)
list(TRANSFORM programs PREPEND ${TI_BUILD_DIR}/bin/)
install(PROGRAMS ${programs} DESTINATION tensor_inspector/_bin)
install(FILES ${root}/core/api/tensor_inspector/dump.hpp ${root}/core/api/tensor_inspector/resize.hpp
    DESTINATION tensor_inspector/include/tensor_inspector)
install(CODE [[
    file(GLOB programs "${CMAKE_INSTALL_PREFIX}/tensor_inspector/_bin/*")
    execute_process(COMMAND strip ${programs} COMMAND_ERROR_IS_FATAL ANY)
]])
if(TI_BUNDLE_DIR)
    install(DIRECTORY ${TI_BUNDLE_DIR}/ DESTINATION tensor_inspector USE_SOURCE_PERMISSIONS)
endif()
