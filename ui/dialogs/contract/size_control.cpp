#include "ui/dialogs/contract/size_control.hpp"

#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

SizeControl::SizeControl(SizeRange range, const QString& accessibleName) {
    constexpr Index kLargest = std::numeric_limits<int>::max();
    m_least->setAccessibleName(tr("%1, at least").arg(accessibleName));
    m_most->setAccessibleName(tr("%1, at most").arg(accessibleName));
    for (const auto& [box, value] : {std::pair{m_least, range.least}, std::pair{m_most, range.most}}) {
        box->setMaximum(kLargest);
        ignoreWheel(box);
        box->setSpecialValueText(tr("any"));
        box->setValue(value > kLargest ? 0 : static_cast<int>(value));
        box->setMinimumWidth(9 * kUnit);
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(box, &QSpinBox::valueChanged, this, &SizeControl::edited);
    }
    setLayout(
        row({m_least, new Label(tr("to"), TextStyle::Body, TextColour::Quiet, Label::Fit::Line), m_most}, kUnit / 2));
}

SizeRange SizeControl::range() const {
    // While the user is typing, the minimum may exceed the maximum.
    return m_most->value() == 0 ? SizeRange{m_least->value(), SizeRange::kUnbounded}
                                : SizeRange::between(m_least->value(), m_most->value());
}

} // namespace ti::ui
