#pragma once

#include "ui/state/workspace.hpp"

#include <QWidget>

namespace ti::ui {

/// Sets the lowest score of the detections that a page shows. It is hidden while the page has none.
[[nodiscard]] QWidget* newScoreSlider(Workspace& workspace, PageId page);

} // namespace ti::ui
