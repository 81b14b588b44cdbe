include(dependencies.cmake)

file(GLOB sources CONFIGURE_DEPENDS
    base/*.cpp tensor/*.cpp io/*.cpp stats/*.cpp diagnose/*.cpp preview/*.cpp compare/*.cpp contract/*.cpp report/*.cpp)
add_library(ti_core STATIC ${sources})
target_include_directories(ti_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(ti_core PUBLIC TI_VERSION="${PROJECT_VERSION}")
target_link_libraries(ti_core
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE hwy::hwy nlohmann_json::nlohmann_json ZLIB::ZLIB PNG::PNG JPEG::JPEG TIFF::TIFF GIF::GIF OpenEXR::OpenEXR
            imported::deflate imported::webpdemux imported::webp imported::opencv_imgproc imported::opencv_core)
