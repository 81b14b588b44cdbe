include(dependencies.cmake)

add_library(ti_settings INTERFACE)
target_include_directories(ti_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(ti_settings INTERFACE TI_VERSION="${PROJECT_VERSION}")
target_link_libraries(ti_settings INTERFACE fmt::fmt Threads::Threads)

# One library for each folder, each using only those before it; `.ci/check-layers` reads this list to check the includes.
set(layers base platform tensor stats io meaning ops verdict diagnose compare rules model trace dataset render report inspector)
set(below ti_settings)
foreach(layer ${layers})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
    add_library(ti_${layer} STATIC ${sources})
    target_link_libraries(ti_${layer} PUBLIC ${below})
    ti_compile_by_folder(ti_${layer})
    if(layer STREQUAL base)
        target_precompile_headers(ti_base PRIVATE precompiled.hpp)
    else()
        target_precompile_headers(ti_${layer} REUSE_FROM ti_base)
    endif()
    set(below ti_${layer})
endforeach()
add_library(ti_core ALIAS ${below})

# Highway includes these files again for each instruction set.
set_source_files_properties(tensor/widen_kernel.cpp tensor/gap_kernel.cpp stats/kernels.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Writes a file's bytes as a list of numbers, for a source of the target to include as NAME.inc.
function(ti_embed target file)
    cmake_path(GET file FILENAME name)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," numbers ${digits})
    file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "${numbers}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
ti_embed(ti_model ${CMAKE_CURRENT_SOURCE_DIR}/model/run/model_worker.py)
ti_embed(ti_model ${PROJECT_SOURCE_DIR}/resources/samples/trial_photos.jpg)

foreach(schema tflite_model tflite_metadata)
    set(file ${CMAKE_CURRENT_SOURCE_DIR}/model/tflite/${schema}.fbs)
    execute_process(COMMAND ${TI_flatc} --cpp --scoped-enums -o ${CMAKE_CURRENT_BINARY_DIR}/generated ${file}
        COMMAND_ERROR_IS_FATAL ANY)
    file(COPY_FILE ${CMAKE_CURRENT_BINARY_DIR}/generated/${schema}_generated.h
        ${CMAKE_CURRENT_BINARY_DIR}/embedded/${schema}_generated.h ONLY_IF_DIFFERENT)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()

foreach(layer verdict rules model trace report inspector)
    ti_optimize_lightly(ti_${layer})
endforeach()

set(opencv imported::opencv_imgproc imported::opencv_core)
target_link_libraries(ti_platform PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(ti_tensor PRIVATE hwy::hwy)
target_link_libraries(ti_stats PRIVATE hwy::hwy)
target_link_libraries(ti_io PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB PNG::PNG JPEG::JPEG TIFF::TIFF GIF::GIF
    OpenEXR::OpenEXR pugixml::pugixml yaml-cpp imported::deflate imported::webpdemux imported::webp ${opencv})
target_include_directories(ti_io SYSTEM PUBLIC ${TI_protozero_INCLUDE} PRIVATE ${TI_utfcpp_INCLUDE})
target_link_libraries(ti_ops PRIVATE ${opencv})
target_link_libraries(ti_compare PRIVATE ${opencv})
target_link_libraries(ti_rules PRIVATE nlohmann_json::nlohmann_json)
target_link_libraries(ti_model PRIVATE nlohmann_json::nlohmann_json ${opencv})
target_include_directories(ti_model SYSTEM PRIVATE ${TI_flatbuffers_INCLUDE} ${TI_xxhash_INCLUDE})
target_link_libraries(ti_trace PRIVATE nlohmann_json::nlohmann_json imported::opencv_features2d ${opencv})
target_link_libraries(ti_dataset PRIVATE pugixml::pugixml yaml-cpp ${opencv})
target_include_directories(ti_dataset SYSTEM PRIVATE ${TI_rapidjson_INCLUDE} ${TI_xxhash_INCLUDE})
target_link_libraries(ti_render PRIVATE ${opencv})
target_link_libraries(ti_report PUBLIC nlohmann_json::nlohmann_json)

# Shared, with everything else hidden inside, so that its users need none of the dependencies' headers.
add_library(inspector SHARED api/inspector.cpp)
target_sources(inspector PUBLIC FILE_SET HEADERS BASE_DIRS api
    FILES api/tensor_inspector/inspector.hpp api/tensor_inspector/dump.hpp api/tensor_inspector/resize.hpp)
target_link_libraries(inspector PRIVATE ti_core)
target_compile_features(inspector INTERFACE cxx_std_17)
# The threads of the pool outlive any call, so the library must stay loaded.
target_link_options(inspector PRIVATE LINKER:-z,nodelete)
set_target_properties(inspector PROPERTIES OUTPUT_NAME tensor_inspector VERSION ${PROJECT_VERSION} SOVERSION 0)
