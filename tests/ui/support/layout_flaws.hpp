#pragma once

#include <QStringList>

class QWidget;

namespace ti::test {

/// Text that is cut off, widgets that overlap or stick out, and controls that a screen reader cannot name.
[[nodiscard]] QStringList layoutFlawsOf(const QWidget& window);

} // namespace ti::test
