#pragma once

#include <QString>

namespace ti::ui {

/// What to do, in words and as code.
struct Advice {
    QString title;
    QString text;
    QString code;
    QString language;
};

} // namespace ti::ui
