#pragma once

#include "ui/state/context.hpp"

#include <QComboBox>
#include <QLineEdit>

namespace ti::ui {

/// Lets the user state expectations for the current tensor, its axes, a custom mean and std, and its purpose.
class ExpectationsForm : public QWidget {
public:
    explicit ExpectationsForm(Context context);

private:
    void apply();
    void refresh();

    Workspace& m_workspace;
    QLineEdit* m_expect = new QLineEdit;
    QLineEdit* m_axes = new QLineEdit;
    QLineEdit* m_mean = new QLineEdit;
    QLineEdit* m_deviation = new QLineEdit;
    QComboBox* m_target = new QComboBox;
};

} // namespace ti::ui
