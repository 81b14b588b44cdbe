#include "ui/dialogs/help.hpp"

#include "ui/state/commands.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QDialog>
#include <QMessageBox>
#include <QTextBrowser>

namespace ti::ui {

void showKeys(QWidget* window) {
    QString html = QObject::tr(
        "<p>On the image, the wheel zooms, a drag or Shift and an arrow pans, Shift+drag picks a region for the "
        "histogram, and a right "
        "click offers copies. In a grid, Ctrl and the wheel change the size of the tiles. On a histogram, drag a "
        "handle to set the display range; the wheel zooms and a double click resets.</p><table>");
    QString menu;
    for (const CommandInfo& info : Commands::table()) {
        if (std::exchange(menu, info.menu) != info.menu)
            html += "<tr><td colspan=2><h3>" + QString(menu).remove('&') + "</h3></td></tr>";
        html += QString("<tr><td width=130><b>%1</b></td><td>%2</td></tr>")
                    .arg(QString(info.keys).replace("; ", " or "), QString(info.text).remove('&').remove("..."));
    }
    auto* text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->document()->setDocumentMargin(kMargin);
    text->setHtml(html + "</table>");
    auto* dialog = new QDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and mouse"));
    dialog->setLayout(row({text}));
    dialog->resize(60 * kUnit, window->height() * 4 / 5);
    dialog->show();
}

void showAbout(QWidget* window) {
    QMessageBox::about(
        window, "Tensor Inspector",
        "Tensor Inspector " TI_VERSION "\n\nNames the preprocessing bug in an image tensor, and gives the one fix.\n\n"
        "The window uses QCustomPlot, and so comes under the GPL, version 3 or later. The sample photos are by "
        "Stefan van der Walt and Rachel Michetti (CC0), NASA and SpaceX (public domain).");
}

} // namespace ti::ui
