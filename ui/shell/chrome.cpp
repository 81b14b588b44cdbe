#include "ui/shell/chrome.hpp"

#include "ui/jobs/job.hpp"
#include "ui/widgets/parts.hpp"

#include <QApplication>
#include <QDialog>
#include <QMessageBox>
#include <QProgressBar>
#include <QStatusBar>
#include <QTextBrowser>
#include <QTimer>
#include <QToolButton>

namespace ti::ui {
namespace {

QPalette darkPalette() {
    QPalette palette(QColor(0x3A3E45), QColor(0x2B2E33));
    palette.setColor(QPalette::Base, QColor(0x1E2024));
    palette.setColor(QPalette::Highlight, QColor(0x3A6FC4));
    palette.setColor(QPalette::PlaceholderText, QColor(0x9AA1AB));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, QColor(0xE4E6EA));
        palette.setColor(QPalette::Disabled, role, QColor(0x7C828B));
    }
    return palette;
}

void showKeys(QWidget* window) {
    QString html =
        QObject::tr("<p>On the picture, the wheel zooms, a drag pans, and Shift+drag picks a region for the histogram. "
                    "On a plot, the wheel zooms and a double click resets.</p><table>");
    QString menu;
    for (const CommandInfo& info : Commands::table()) {
        if (std::exchange(menu, info.menu) != info.menu)
            html += "<tr><td colspan=2><h3>" + QString(menu).remove('&') + "</h3></td></tr>";
        html += QString("<tr><td width=130><b>%1</b></td><td>%2</td></tr>")
                    .arg(QString(info.keys).replace("; ", " or "), QString(info.text).remove('&').remove("..."));
    }
    auto* text = new QTextBrowser;
    text->setHtml(html + "</table>");
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and mouse"));
    dialog->setLayout(row({text}));
    dialog->resize(480, 560);
    dialog->show();
}

} // namespace

void addActivityTo(QStatusBar* bar, const Commands& commands) {
    // Work shorter than this never shows, so the bar does not blink at every key.
    constexpr std::chrono::milliseconds kTick(150);
    QLabel* text = tag({});
    auto* progress = new QProgressBar;
    progress->setFixedWidth(180);
    auto* box = new QWidget;
    box->setObjectName("activity");
    box->setLayout(row({text, progress, button(commands[Command::Cancel], QObject::tr("Cancel"))}));
    bar->addPermanentWidget(box);
    bar->setFixedHeight(bar->sizeHint().height());
    box->hide();
    auto* timer = new QTimer(bar);
    QObject::connect(timer, &QTimer::timeout, bar, [=] {
        text->setText(Activity::instance().label());
        progress->setValue(static_cast<int>(100 * Activity::instance().progress()));
        box->show();
    });
    QObject::connect(&Activity::instance(), &Activity::changed, bar, [=] {
        if (Activity::instance().label().isEmpty()) {
            timer->stop();
            box->hide();
        } else if (!timer->isActive()) {
            timer->start(kTick);
        }
    });
}

void connectHelp(const Commands& commands, QWidget* window) {
    QObject::connect(commands[Command::Dark], &QAction::toggled, window, [usual = QApplication::palette()](bool dark) {
        QApplication::setPalette(dark ? darkPalette() : usual);
    });
    commands.on(Command::Keys, window, [window] { showKeys(window); });
    commands.on(Command::About, window, [window] {
        QMessageBox::about(
            window, "Tensor Inspector",
            "Tensor Inspector " TI_VERSION
            "\n\nNames the preprocessing bug in an image tensor, and gives the one fix.\n\n"
            "The window uses QCustomPlot, and so comes under the GPL, version 3 or later. The sample photos are by "
            "Stefan van der Walt and Rachel Michetti (CC0), NASA and SpaceX (public domain).");
    });
}

} // namespace ti::ui
