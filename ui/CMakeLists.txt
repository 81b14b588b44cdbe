# One target for each layer, so that a call against the direction of the dependencies fails to link.
function(ti_add_layer name)
    file(GLOB files CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
    add_library(ti_${name} STATIC ${files})
    set_target_properties(ti_${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(ti_${name} PUBLIC ${ARGN})
    ti_optimize_lightly(ti_${name})
    ti_compile_by_folder(ti_${name})
endfunction()

ti_add_layer(jobs ti_core Qt6::Core)
ti_add_layer(state ti_jobs Qt6::Gui Qt6::Network)
ti_add_layer(widgets ti_jobs Qt6::Widgets)
ti_add_layer(panels ti_state ti_widgets)
ti_add_layer(shell ti_panels)

target_precompile_headers(ti_panels PRIVATE precompiled.hpp)
target_precompile_headers(ti_shell REUSE_FROM ti_panels)
target_precompile_headers(ti_state PRIVATE <QObject> <QTimer> <QThreadPool> ${PROJECT_SOURCE_DIR}/core/precompiled.hpp)

# Plain QCustomPlot is the Qt 5 build, which links and then aborts.
find_package(QCustomPlotQt6 CONFIG REQUIRED)
target_link_libraries(ti_widgets PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)
target_compile_definitions(ti_widgets PRIVATE QCUSTOMPLOT_USE_LIBRARY)

file(GLOB bundled CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/samples/*.npz ${PROJECT_SOURCE_DIR}/resources/icons/*.png)
qt_add_resources(ti_shell bundled PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${bundled} OPTIONS --no-compress)
