#include "ui/theme/flat_style.hpp"

#include "ui/theme/shapes.hpp"

#include <QStyleOption>

namespace ti::ui {
namespace {

bool has(const QStyleOption* option, QStyle::StateFlag flag) {
    return option->state.testFlag(flag);
}

bool isSeparator(const QStyleOption* option) {
    const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
    return item != nullptr && item->menuItemType == QStyleOptionMenuItem::Separator;
}

void paintField(QPainter& painter, const QStyleOption* option, Background background) {
    paintBox(painter, option->rect, colourOf(background), lineColour());
    if (has(option, QStyle::State_HasFocus))
        paintFocus(painter, option->rect);
}

void paintCheckBox(QPainter& painter, const QStyleOption* option) {
    if (!has(option, QStyle::State_On))
        return paintBox(painter, option->rect, colourOf(Background::Field), colourOf(TextColour::Quiet));
    paintBox(painter, option->rect, accent(), accent());
    paintMark(painter, Tone::Good, option->rect, onAccent());
}

void paintSlider(QPainter& painter, const QStyleOption* option, const QRectF& handle) {
    const QRectF track(option->rect.left(), handle.center().y() - 2, option->rect.width(), 4);
    paintBox(painter, track, lineColour());
    paintBox(painter, handle, accent());
    if (has(option, QStyle::State_HasFocus))
        paintFocus(painter, option->rect);
}

/// The handle moves along the whole bar, because there are no arrow buttons.
QRect scrollHandleOf(const QStyleOptionSlider& bar) {
    constexpr int kShortestHandle = 3 * kUnit;
    const bool across = bar.orientation == Qt::Horizontal;
    const int length = across ? bar.rect.width() : bar.rect.height();
    const double shown = bar.pageStep / std::max(1.0 * bar.maximum - bar.minimum + bar.pageStep, 1.0);
    const int size = std::min(std::max(static_cast<int>(shown * length), kShortestHandle), length);
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition, length - size);
    return across ? QRect(start, 0, size, bar.rect.height()) : QRect(0, start, bar.rect.width(), size);
}

QRect scrollPartOf(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const QRect handle = scrollHandleOf(bar);
    switch (part) {
    case QStyle::SC_ScrollBarSlider: return handle;
    case QStyle::SC_ScrollBarGroove: return bar.rect;
    case QStyle::SC_ScrollBarSubPage: return {bar.rect.topLeft(), handle.bottomRight()};
    case QStyle::SC_ScrollBarAddPage: return {handle.topLeft(), bar.rect.bottomRight()};
    default: return {};
    }
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    switch (element) {
    case PE_PanelButtonCommand: paintField(*painter, option, Background::Raised); break;
    case PE_PanelLineEdit:
        // A frameless line edit is part of a combo or spin box, which has already drawn the field.
        if (frame != nullptr && frame->lineWidth > 0)
            paintField(*painter, option, Background::Field);
        break;
    case PE_IndicatorCheckBox: paintCheckBox(*painter, option); break;
    case PE_PanelMenu: painter->fillRect(option->rect, colourOf(Background::Panel)); break;
    case PE_Frame:
    case PE_FrameMenu: // Fusion's outline is invisible in the dark theme.
        painter->setPen(lineColour());
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        break;
    case PE_FrameFocusRect:
        if (has(option, State_KeyboardFocusChange))
            paintFocus(*painter, option->rect);
        break;
    case PE_IndicatorBranch:
        if (has(option, State_Children))
            paintArrow(*painter, has(option, State_Open) ? Qt::DownArrow : Qt::RightArrow, option->rect.center(),
                       colourOf(TextColour::Quiet));
        break;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (element == CE_Splitter) {
        painter->fillRect(option->rect, lineColour());
    } else if (element == CE_MenuItem && isSeparator(option)) {
        painter->fillRect(option->rect.left(), option->rect.center().y(), option->rect.width(), 1, lineColour());
    } else if (element == CE_MenuBarEmptyArea || element == CE_MenuBarItem) {
        painter->fillRect(option->rect, colourOf(Background::Panel));
        if (element == CE_MenuBarEmptyArea)
            return;
        if (has(option, State_Selected))
            paintBox(*painter, option->rect, colourOf(Background::Raised));
        painter->setPen(colourOf(TextColour::Text));
        painter->drawText(option->rect, Qt::AlignCenter | Qt::TextHideMnemonic,
                          qstyleoption_cast<const QStyleOptionMenuItem*>(option)->text);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(option->rect, colourOf(Background::Canvas));
    } else if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option)) {
        QRectF done = option->rect;
        done.setWidth(done.width() * bar->progress / std::max(bar->maximum, 1));
        paintBox(*painter, option->rect, lineColour());
        paintBox(*painter, done, accent());
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    const auto part = [&](SubControl which) { return QRectF(subControlRect(control, option, which, widget)); };
    QColor quiet = colourOf(TextColour::Quiet);
    switch (control) {
    case CC_ScrollBar:
        quiet.setAlphaF(has(option, State_MouseOver) ? 0.8F : 0.45F);
        paintBox(*painter, part(SC_ScrollBarSlider).adjusted(2, 2, -2, -2), quiet);
        break;
    case CC_ComboBox:
        paintField(*painter, option, Background::Field);
        paintArrow(*painter, Qt::DownArrow, part(SC_ComboBoxArrow).center(), quiet);
        break;
    case CC_SpinBox:
        paintField(*painter, option, Background::Field);
        paintArrow(*painter, Qt::UpArrow, part(SC_SpinBoxUp).center() + QPointF(0, 1), quiet);
        paintArrow(*painter, Qt::DownArrow, part(SC_SpinBoxDown).center() - QPointF(0, 1), quiet);
        break;
    case CC_Slider: paintSlider(*painter, option, part(SC_SliderHandle)); break;
    default: QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const {
    if (const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
        bar != nullptr && control == CC_ScrollBar)
        return scrollPartOf(*bar, part);
    const QRect usual = QProxyStyle::subControlRect(control, option, part, widget);
    const bool holdsText = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                           (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return holdsText ? usual.adjusted(3, 0, 0, 0) : usual;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const {
    const QRect usual = QProxyStyle::subElementRect(element, option, widget);
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    const bool framedField = element == SE_LineEditContents && frame != nullptr && frame->lineWidth > 0;
    return framedField ? usual.adjusted(kUnit / 2, 0, -kUnit / 2, 0) : usual;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_MenuItem && isSeparator(option))
        return {usual.width(), kUnit + 1};
    const bool isControl = type == CT_LineEdit || type == CT_ComboBox || type == CT_SpinBox || type == CT_PushButton;
    return isControl ? QSize(usual.width() + kUnit, kControlHeight) : usual;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth: return 1; // Qt widens the part that can be grabbed.
    case PM_ScrollBarExtent: return kScrollBarWidth;
    case PM_MenuPanelWidth: return 1;
    case PM_MenuVMargin: return kUnit / 2;
    case PM_MenuBarHMargin: return kUnit;
    case PM_MenuBarVMargin: return 2;
    case PM_IndicatorWidth:
    case PM_IndicatorHeight: return 2 * kUnit;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing: return kUnit;
    case PM_LayoutLeftMargin:
    case PM_LayoutTopMargin:
    case PM_LayoutRightMargin:
    case PM_LayoutBottomMargin: return kMargin;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ItemView_ShowDecorationSelected ||
        hint == SH_EtchDisabledText)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace ti::ui
