include(dependencies.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    base/*.cpp tensor/*.cpp io/*.cpp stats/*.cpp diagnose/*.cpp preview/*.cpp compare/*.cpp contract/*.cpp report/*.cpp)
add_library(ti_core STATIC ${sources})
target_include_directories(ti_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ti_core PUBLIC TI_VERSION="${PROJECT_VERSION}")
target_link_libraries(ti_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE hwy::hwy nlohmann_json::nlohmann_json ZLIB::ZLIB PNG::PNG JPEG::JPEG TIFF::TIFF GIF::GIF OpenEXR::OpenEXR
            imported::deflate imported::webpdemux imported::webp imported::opencv_imgproc imported::opencv_core)

# Shared, with everything else hidden inside, so that its users need none of the dependencies' headers.
add_library(inspector SHARED api/inspector.cpp)
target_sources(inspector PUBLIC FILE_SET HEADERS BASE_DIRS api
    FILES api/tensor_inspector/inspector.hpp api/tensor_inspector/dump.hpp)
target_link_libraries(inspector PRIVATE ti_core)
target_compile_features(inspector INTERFACE cxx_std_17)
set_target_properties(inspector PROPERTIES
    OUTPUT_NAME tensor_inspector VERSION ${PROJECT_VERSION} SOVERSION 0 WINDOWS_EXPORT_ALL_SYMBOLS ON)
