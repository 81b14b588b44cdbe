#pragma once

#include "ui/pages/compare/compare_model.hpp"

#include <QCheckBox>

namespace ti::ui {

/// One cause in a chain: its number, what it is, a bar of the error left after it, and a switch that undoes it.
class ChainStep : public QWidget {
public:
    ChainStep(int number, const CompareModel::Step& step, bool last, const std::function<void(bool)>& undo);

    void setUndone(bool undone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int m_number;
    Tone m_tone;
    bool m_last;
    QCheckBox* m_undo = new QCheckBox(tr("Undo"));
};

} // namespace ti::ui
