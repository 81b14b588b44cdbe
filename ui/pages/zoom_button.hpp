#pragma once

#include "ui/state/commands.hpp"
#include "ui/widgets/controls/button.hpp"

#include <QMenu>

namespace ti::ui {

/// Shows the zoom, and offers the commands that change it.
[[nodiscard]] inline Button* newZoomButton(const Commands& commands) {
    auto* button = new Button({}, Button::Look::Link);
    button->setObjectName("zoom");
    button->describe(QObject::tr("Zoom"));
    button->setMenu([&commands](QMenu& menu) {
        for (const Command command : {Command::ZoomIn, Command::ZoomOut, Command::ZoomFit, Command::ZoomActual})
            menu.addAction(commands[command]);
    });
    return button;
}

} // namespace ti::ui
