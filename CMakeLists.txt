cmake_minimum_required(VERSION 3.25)
project(TensorInspector VERSION 0.1.0 DESCRIPTION "Names the preprocessing bug in an image tensor" LANGUAGES C CXX)

option(TI_WINDOW "Build the window; without it only tinspect and the library are built" ON)
option(TI_TESTS "Build the tests, benchmarks and the training tool" OFF)
option(TI_UNITY "Compile the sources of each folder as one unit, which halves a full build" ON)
set(TI_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(TI_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

find_program(TI_CCACHE ccache)
if(TI_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this, ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${TI_CCACHE})
endif()

# Aggregates here rely on default member values, which the missing-field warning would forbid.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -fno-math-errno)
# Every library left unloaded shortens the start.
add_link_options(LINKER:--as-needed)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlaps and overflows that do not exist inside std::string and std::vector (GCC bug 105329).
    add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds -Wno-maybe-uninitialized)
endif()
if(TI_SANITIZE)
    add_compile_options(-fsanitize=${TI_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${TI_SANITIZE})
    if(NOT TI_FUZZ)
        add_link_options(-fuse-ld=gold) # It links the many large test programs a third faster.
    endif()
    if(NOT TI_FUZZ AND TI_SANITIZE MATCHES undefined)
        # These checks of every pointer double the time to compile. ASan sees most of what they would, and the fuzzers
        # keep them for the parsers.
        add_compile_options(-fno-sanitize=null,alignment,pointer-overflow,vptr,object-size)
    endif()
endif()
if(TI_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# For a folder that parses no file, where UBSan would double the time to compile and have little to find.
function(ti_skip_undefined_sanitizer)
    if(TI_SANITIZE)
        add_compile_options(-fno-sanitize=undefined)
    endif()
endfunction()

# For a target with no hot loop, which then compiles in about half the time.
function(ti_optimize_lightly target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# Compiles the sources of each folder as one unit. Most files are small, and reading the same headers and
# instantiating the same templates for each would take longer than compiling them. So the private names of the files
# in one folder must differ.
function(ti_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TI_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

add_subdirectory(core)
if(TI_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Network PrintSupport DBus)
    add_subdirectory(ui)
endif()
add_subdirectory(app)
if(TI_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TI_TESTS OR TI_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
include(resources/install.cmake)
