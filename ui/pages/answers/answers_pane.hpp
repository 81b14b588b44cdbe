#pragma once

#include "ui/pages/answers/answers_model.hpp"

#include <QWidget>

namespace ti::ui {

/// The model's two answers side by side: its best classes as bars, or its map. It hides while there are none.
class AnswersPane : public QWidget {
public:
    /// It must be put into a layout before events are handled.
    AnswersPane(Workspace& workspace, Workspace::Page page);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// In a low window the images need the room, and the remark has to do.
    void fitToWindow();
    void refresh();

    AnswersModel m_model;
    QWidget* m_sides = nullptr;
};

} // namespace ti::ui
