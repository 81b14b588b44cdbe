#pragma once

#include "ui/dialogs/contract/size_control.hpp"

#include <QBoxLayout>
#include <QComboBox>

namespace ti::ui {

/// One row for each axis, with its name and its sizes. It edits the rules `axes` and `shape` together.
class AxesControl : public QWidget {
    Q_OBJECT
public:
    AxesControl(const QString& axesText, const QString& shapeText);

    /// Both return an empty string if the user has set no such rule.
    [[nodiscard]] QString axesText() const;
    [[nodiscard]] QString shapeText() const;

signals:
    void edited();

private:
    void addAxis(const QString& name, SizeRange sizes);
    void removeLastAxis();

    QVBoxLayout* m_rows;
    std::vector<std::pair<QComboBox*, SizeControl*>> m_axes;
};

} // namespace ti::ui
