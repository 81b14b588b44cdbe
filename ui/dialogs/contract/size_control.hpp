#pragma once

#include "core/rules/keys/size_range.hpp"

#include <QSpinBox>

namespace ti::ui {

/// Edits the minimum and maximum of a size.
class SizeControl : public QWidget {
    Q_OBJECT
public:
    SizeControl(SizeRange range, const QString& accessibleName);

    [[nodiscard]] SizeRange range() const;

signals:
    void edited();

private:
    QSpinBox* m_least = new QSpinBox;
    QSpinBox* m_most = new QSpinBox;
};

} // namespace ti::ui
