#pragma once

#include "core/io/files/input_file.hpp"

#include <QString>

class QUrl;

/// A file's name is any bytes, and Qt's conversions drop those that are not UTF-8. These keep each such byte as a
/// lone surrogate, as Python does. Qt can take such a string apart, but cannot find the file by it.
namespace ti::ui {

[[nodiscard]] QString qsOfPath(const Path& path);
[[nodiscard]] Path pathOfQs(const QString& text);
[[nodiscard]] QString localPathOf(const QUrl& url);
[[nodiscard]] QString absolutePathOf(const QString& path);
/// Returns the file name of a path, with unprintable bytes escaped.
[[nodiscard]] QString shownNameOf(const QString& path);

} // namespace ti::ui
