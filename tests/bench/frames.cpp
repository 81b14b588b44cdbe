// Times how long a 1280x720 window takes to redraw after each command, such as a zoom or a scroll.
//     bench_frames FILE

#include "core/platform/mapping.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/shell/main_window.hpp"
#include "ui/state/opening.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/plots/histogram_plot.hpp"

#include <QApplication>
#include <QElapsedTimer>
#include <QScrollBar>
#include <QSettings>
#include <QTemporaryDir>
#include <fmt/core.h>

using namespace ti::ui;

int main(int argc, char** argv) {
    ti::Mapping::enable();
    const QApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    Workspace workspace;
    const Commands commands;
    MainWindow window(workspace, commands);
    const auto settle = [] {
        do
            QApplication::processEvents();
        while (!JobTracker::instance().idle());
    };
    window.show();
    openPaths(workspace, {QApplication::arguments().value(1)});
    settle();
    auto* canvas = window.findChild<Canvas*>("canvas");
    if (canvas == nullptr || workspace.navigation.current() == nullptr)
        return 2;
    auto* grid = window.findChild<TileView*>("grid");
    const bool inGrid = grid->isVisible();
    bool shown = false;
    QObject::connect(canvas, &Canvas::frameShown, canvas, [&] { shown = true; });
    QObject::connect(grid, &TileView::frameShown, grid, [&] { shown = true; });
    const auto measure = [&](const char* name, const std::function<void(int)>& act) {
        std::vector<double> times;
        for (int round = 0; round < 10; ++round) {
            shown = false;
            QElapsedTimer timer;
            timer.start();
            act(round);
            while (!shown)
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
            times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
            settle();
        }
        std::ranges::sort(times);
        fmt::print("{} {:.1f} ms; ", name, times[times.size() / 2]);
    };
    measure("mode", [&](int round) { commands[round % 2 == 0 ? Command::Stretched : Command::Corrected]->trigger(); });
    measure("RGB/BGR", [&](int) { commands[Command::SwapChannels]->trigger(); });
    if (inGrid) {
        measure("sort", [&](int) { commands[Command::NextSort]->trigger(); });
        measure("scroll", [&](int) {
            QScrollBar* bar = grid->verticalScrollBar();
            bar->triggerAction(bar->value() < bar->maximum() ? QAbstractSlider::SliderPageStepAdd
                                                             : QAbstractSlider::SliderToMinimum);
        });
    }
    measure("zoom", [&](int round) { commands[round % 2 == 0 ? Command::ZoomOut : Command::ZoomIn]->trigger(); });
    auto* histogram = window.findChild<HistogramPlot*>("histogram");
    measure("range", [&](int round) { emit histogram->rangeDragged({0, 100.0 + round}); });
    if (inGrid)
        commands[Command::Grid]->trigger();
    settle();
    grid->disconnect(grid);
    measure("step", [&](int) { commands[Command::NextItem]->trigger(); });
    measure("pan", [&](int round) { canvas->setViewport({{0.3 + 0.04 * round, 0.5}, 3}); });
    fmt::print("\n");
    JobTracker::instance().shutDown();
}
