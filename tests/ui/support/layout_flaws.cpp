#include "tests/ui/support/layout_flaws.hpp"

#include "ui/widgets/text/label.hpp"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLayout>
#include <QScrollArea>
#include <QTextBlock>
#include <QTextEdit>

namespace ti::test {
namespace {

QString describe(const QWidget& widget) {
    return QString("%1 '%2%3' (%4x%5)")
        .arg(widget.metaObject()->className(), widget.objectName(), widget.property("text").toString().left(40))
        .arg(widget.width())
        .arg(widget.height());
}

bool cutsItsText(const QLabel& label) {
    const auto* ours = dynamic_cast<const ui::Label*>(&label);
    if (ours != nullptr && ours->fit() == ui::Label::Fit::Elide)
        return label.height() < label.sizeHint().height();
    if (!label.wordWrap())
        return label.size().expandedTo(label.sizeHint()) != label.size();
    const int widestLine =
        label.fontMetrics().boundingRect(label.contentsRect(), Qt::TextWordWrap, label.text()).width();
    return label.heightForWidth(label.width()) > label.height() || widestLine > label.contentsRect().width() + 1;
}

bool wrapsInANumber(const QTextDocument& document) {
    const auto isOfNumber = [](QChar sign) { return sign.isDigit() || sign == '.' || sign == '-'; };
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        for (int line = 1; line < block.layout()->lineCount(); ++line)
            if (const int start = block.layout()->lineAt(line).textStart();
                isOfNumber(block.text()[start - 1]) && isOfNumber(block.text()[start]))
                return true;
    return false;
}

bool cutsItsContent(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return !label->text().isEmpty() && cutsItsText(*label);
    if (const auto* code = qobject_cast<const QTextEdit*>(&widget))
        return code->document()->size().height() > code->viewport()->height() + 1 || wrapsInANumber(*code->document());
    if (const auto* area = qobject_cast<const QScrollArea*>(&widget))
        return area->widget()->width() > area->viewport()->width();
    return widget.inherits("QAbstractButton") && widget.size().expandedTo(widget.sizeHint()) != widget.size();
}

bool lacksAName(const QWidget& widget) {
    const QWidget* parent = widget.parentWidget();
    const bool isPart =
        parent->inherits("QComboBox") || parent->inherits("QAbstractSpinBox") || parent->inherits("QTableView");
    const bool hasBuddy = std::ranges::count(parent->findChildren<QLabel*>(), &widget, &QLabel::buddy) > 0;
    const bool hasOwnText = widget.inherits("QAbstractButton") && !widget.property("text").toString().isEmpty();
    return (widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr &&
           widget.accessibleName().isEmpty() && !isPart && !hasBuddy && !hasOwnText;
}

void addPlacedWidgets(const QLayout& layout, QList<const QWidget*>& placed) {
    for (int at = 0; at < layout.count(); ++at) {
        if (const QLayout* inner = layout.itemAt(at)->layout())
            addPlacedWidgets(*inner, placed);
        else if (const QWidget* widget = layout.itemAt(at)->widget(); widget != nullptr && widget->isVisible())
            placed << widget;
    }
}

QStringList flawsAmongChildren(const QWidget& parent) {
    QList<const QWidget*> placed;
    if (parent.layout() != nullptr)
        addPlacedWidgets(*parent.layout(), placed);
    QStringList flaws;
    for (qsizetype at = 0; at < placed.size(); ++at) {
        if (!placed[at]->size().isEmpty() && !parent.rect().contains(placed[at]->geometry()))
            flaws << describe(*placed[at]) + " sticks out";
        for (const QWidget* other : placed.mid(at + 1))
            if (other->geometry().intersects(placed[at]->geometry()))
                flaws << describe(*placed[at]) + " overlaps " + describe(*other);
    }
    return flaws;
}

} // namespace

QStringList layoutFlawsOf(const QWidget& window) {
    QStringList flaws;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        if (cutsItsContent(*widget))
            flaws << describe(*widget) + " is cut off";
        if (lacksAName(*widget))
            flaws << describe(*widget) + " has no accessible name";
        flaws << flawsAmongChildren(*widget);
    }
    return flaws;
}

} // namespace ti::test
