#include "ui/dialogs/help.hpp"

#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QDialog>
#include <QMessageBox>

namespace ti::ui {
namespace {

/// The commands of one menu or submenu that have a key.
struct KeyGroup {
    QString title;
    std::vector<const QAction*> actions;

    /// The title and the gap above it take two rows.
    [[nodiscard]] int rows() const { return static_cast<int>(actions.size()) + 2; }
};

std::vector<KeyGroup> availableKeys(const Commands& commands) {
    std::vector<KeyGroup> groups;
    for (const CommandInfo& info : Commands::table()) {
        const QAction* action = commands[info.command];
        if (!action->isEnabled() || action->shortcut().isEmpty())
            continue;
        const QString title = QString(info.path.submenu != nullptr ? info.path.submenu : info.path.menu).remove('&');
        auto group = std::ranges::find(groups, title, &KeyGroup::title);
        if (group == groups.end())
            group = groups.insert(group, {title});
        group->actions.push_back(action);
    }
    return groups;
}

/// Splits the groups, in order, into at most `mostColumns` columns that are as short as possible.
std::vector<std::vector<KeyGroup>> inColumns(const std::vector<KeyGroup>& groups, int mostColumns) {
    for (int mostRows = 1;; ++mostRows) {
        std::vector<std::vector<KeyGroup>> columns;
        int rows = 0;
        for (const KeyGroup& group : groups) {
            if (columns.empty() || rows + group.rows() > mostRows) {
                columns.emplace_back();
                rows = 0;
            }
            columns.back().push_back(group);
            rows += group.rows();
        }
        if (std::ssize(columns) <= mostColumns)
            return columns;
    }
}

QWidget* keyColumn(const std::vector<KeyGroup>& groups) {
    const auto label = [](const QString& text, TextStyle style, TextColour colour) {
        return new Label(text, style, colour, Label::Fit::Line);
    };
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(1);
    int line = 0;
    for (const KeyGroup& group : groups) {
        Label* title = label(group.title, TextStyle::Heading, TextColour::Quiet);
        title->setContentsMargins(0, kUnit, 0, 2);
        grid->addWidget(title, line++, 0, 1, 2);
        for (const QAction* action : group.actions) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts())
                keys << key.toString(QKeySequence::NativeText);
            grid->addWidget(label(keys.join(QObject::tr(" or ")), TextStyle::Strong, TextColour::Text), line, 0);
            grid->addWidget(label(action->iconText(), TextStyle::Body, TextColour::Text), line++, 1);
        }
    }
    grid->setRowStretch(line, 1);
    grid->setColumnStretch(1, 1);
    return widgetWith(grid);
}

} // namespace

void showKeys(const Commands& commands, QWidget* window) {
    constexpr int kKeyColumnWidth = 44 * kUnit;
    const int mostColumns = std::clamp(window->width() / kKeyColumnWidth, 1, 3);
    QHBoxLayout* keys = row({}, 2 * kMargin);
    for (const std::vector<KeyGroup>& groups : inColumns(availableKeys(commands), mostColumns))
        keys->addWidget(keyColumn(groups));
    auto* scope =
        new Label(QObject::tr("These keys work on the current page. Ctrl+K finds its other commands by name."));
    auto* mouse = new Label(
        QObject::tr(
            "On an image, the wheel zooms, a drag or Shift+arrow pans, Shift+drag selects a region for the "
            "histogram, and a right click opens a menu. In a grid, Ctrl+wheel resizes the tiles. On a "
            "histogram, the handles set the display range, the wheel zooms, and a double click resets the zoom."),
        TextStyle::Body, TextColour::Quiet);
    QVBoxLayout* content = column({scope, widgetWith(keys), divider(), mouse, nullptr});

    // A list that is still open may be for another page.
    delete window->findChild<QDialog*>("keys");
    auto* dialog = named("keys", new QDialog(window));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Keys and mouse"));
    dialog->setLayout(row({scrolling(content)}));
    dialog->ensurePolished();
    const int width = std::max(keys->sizeHint().width() + 2 * kMargin, 2 * kKeyColumnWidth);
    const QSize wanted(width + kScrollBarWidth, content->totalHeightForWidth(width));
    dialog->resize(wanted.boundedTo(window->size()));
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
