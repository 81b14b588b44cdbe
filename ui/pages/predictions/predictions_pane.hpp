#pragma once

#include "ui/pages/predictions/predictions_model.hpp"

#include <QWidget>

namespace ti::ui {

/// Shows up to two predictions side by side, as bars for the top classes, as an output image or in words. It is hidden
/// while there are none.
class PredictionsPane : public QWidget {
public:
    /// It must be put into a layout before events are handled.
    PredictionsPane(Workspace& workspace, PageId page);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// In a short window the images need the space, so only the one-line summary is shown.
    void fitToWindow();
    void refresh();

    PredictionsModel m_model;
    QWidget* m_sides = nullptr;
};

} // namespace ti::ui
