ti_skip_undefined_sanitizer()

# One target for each layer, so that a call against the direction of the dependencies fails to link.
function(ti_add_layer name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
    add_library(ti_${name} STATIC ${files})
    set_target_properties(ti_${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(ti_${name} PUBLIC ${ARGN})
    ti_optimize_lightly(ti_${name})
    ti_compile_by_folder(ti_${name})
endfunction()

ti_add_layer(jobs ti_core Qt6::Core)
ti_add_layer(scenes ti_jobs Qt6::Gui)
ti_add_layer(state ti_scenes Qt6::Network)
ti_add_layer(theme ti_scenes Qt6::Widgets Qt6::DBus)
ti_add_layer(widgets ti_theme ti_state)
ti_add_layer(dialogs ti_widgets)
ti_add_layer(pages ti_dialogs)
ti_add_layer(shell ti_pages)

target_precompile_headers(ti_widgets PRIVATE precompiled.hpp)
foreach(layer dialogs pages shell)
    target_precompile_headers(ti_${layer} REUSE_FROM ti_widgets)
endforeach()

# Plain QCustomPlot is the Qt 5 build, which links and then aborts.
find_package(QCustomPlotQt6 CONFIG REQUIRED)
target_link_libraries(ti_widgets PUBLIC QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
target_compile_definitions(ti_widgets PUBLIC QCUSTOMPLOT_USE_LIBRARY)

file(GLOB bundled CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/samples/*.npz ${PROJECT_SOURCE_DIR}/resources/samples/*.onnx
    ${PROJECT_SOURCE_DIR}/resources/icons/*.png)
qt_add_resources(ti_pages bundled PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${bundled} OPTIONS --no-compress)
