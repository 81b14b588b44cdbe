find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(GIF REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(TI_utfcpp_INCLUDE utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(TI_protozero_INCLUDE protozero/pbf_reader.hpp REQUIRED)

# For libraries whose Debian package has no CMake file. OpenCV's is in libopencv-dev, which would install every
# module and GDAL with them.
function(ti_import_library name header)
    find_path(TI_${name}_INCLUDE ${header} PATH_SUFFIXES opencv4 REQUIRED)
    find_library(TI_${name}_LIBRARY ${name} REQUIRED)
    add_library(imported::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(imported::${name} PROPERTIES
        IMPORTED_LOCATION ${TI_${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${TI_${name}_INCLUDE})
endfunction()

ti_import_library(deflate libdeflate.h)
ti_import_library(webp webp/decode.h)
ti_import_library(webpdemux webp/demux.h)
ti_import_library(opencv_core opencv2/core.hpp)
ti_import_library(opencv_features2d opencv2/features2d.hpp)
ti_import_library(opencv_imgproc opencv2/imgproc.hpp)
