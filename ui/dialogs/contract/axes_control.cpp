#include "ui/dialogs/contract/axes_control.hpp"

#include "core/base/strings.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QLineEdit>

namespace ti::ui {

AxesControl::AxesControl(const QString& axesText, const QString& shapeText) : m_rows(column({}, kUnit / 2)) {
    const QStringList names = axesText.split(',', Qt::SkipEmptyParts);
    const std::vector<std::string> sizes = split(shapeText.toStdString(), "(), ");
    for (Index axis = 0; axis < std::max<Index>(names.size(), std::ssize(sizes)); ++axis)
        addAxis(names.value(axis).trimmed(), axis < std::ssize(sizes) ? SizeRange::parse(sizes[axis]) : SizeRange{});
    auto* add = new Button(tr("Add an axis"), Button::Look::Link);
    auto* remove = new Button(tr("Remove the last"), Button::Look::Link);
    connect(add, &Button::clicked, this, [this] {
        addAxis({}, {});
        emit edited();
    });
    connect(remove, &Button::clicked, this, [this] { removeLastAxis(); });
    setLayout(column({widgetWith(m_rows), widgetWith(row({add, remove, nullptr}))}, kUnit / 2));
}

void AxesControl::addAxis(const QString& name, SizeRange sizes) {
    const QString title = tr("Axis %1").arg(m_axes.size());
    auto* names = new QComboBox;
    names->setEditable(true);
    ignoreWheel(names);
    names->addItems({"batch", "channel", "height", "width", "time", "depth"});
    names->setCurrentText(name);
    names->lineEdit()->setPlaceholderText(tr("name"));
    names->setAccessibleName(title);
    auto* control = new SizeControl(sizes, title);
    m_axes.emplace_back(names, control);
    m_rows->addWidget(widgetWith(row({names, control}, kUnit / 2)));
    connect(names, &QComboBox::currentTextChanged, this, &AxesControl::edited);
    connect(control, &SizeControl::edited, this, &AxesControl::edited);
}

void AxesControl::removeLastAxis() {
    if (m_axes.empty())
        return;
    delete m_axes.back().first->parentWidget();
    m_axes.pop_back();
    emit edited();
}

QString AxesControl::axesText() const {
    QStringList names;
    bool anyNamed = false;
    for (const auto& [name, sizes] : m_axes) {
        const QString typed = name->currentText().trimmed();
        anyNamed = anyNamed || !typed.isEmpty();
        names << (typed.isEmpty() ? QString("axis%1").arg(names.size()) : typed);
    }
    return anyNamed ? names.join(", ") : "";
}

QString AxesControl::shapeText() const {
    QStringList texts;
    for (const auto& [name, sizes] : m_axes)
        texts << qs(sizes->range().text());
    return texts.join(", ");
}

} // namespace ti::ui
