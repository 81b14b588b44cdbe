#include "ui/widgets/parts.hpp"

#include "core/base/text.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QComboBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>

namespace ti::ui {

QColor colourOf(Tone tone) {
    constexpr std::array<QRgb, 4> kColours{0x8A93A0, 0x2E9E5B, 0xD99114, 0xE0443E};
    return kColours[static_cast<std::size_t>(tone)];
}

QLabel* tag(const QString& text) {
    auto* result = new QLabel;
    result->setTextFormat(Qt::PlainText);
    result->setText(text);
    return result;
}

QLabel* label(const QString& text, Type type, const char* name) {
    QLabel* result = tag(text);
    result->setObjectName(name);
    result->setWordWrap(true);
    result->setTextInteractionFlags(Qt::TextSelectableByMouse);
    result->setMinimumWidth(40); // A long word must not widen the window.
    QFont font = result->font();
    if (type == Type::Code)
        font.setFamily(QFontDatabase::systemFont(QFontDatabase::FixedFont).family());
    font.setBold(type == Type::Strong || type == Type::Headline);
    font.setPointSizeF(font.pointSizeF() * (type == Type::Headline ? 1.2 : type == Type::Code ? 0.94 : 1));
    result->setFont(font);
    if (type == Type::Quiet)
        result->setForegroundRole(QPalette::PlaceholderText);
    return result;
}

QToolButton* button(QAction* action, const QString& text) {
    auto* result = new QToolButton;
    if (!text.isEmpty())
        action->setIconText(text);
    result->setDefaultAction(action);
    // Fusion's own shading of a checked button is lost on a dark palette.
    const auto showChecked = [result](bool checked) {
        QPalette colours;
        if (checked) {
            colours.setColor(QPalette::Button, colours.color(QPalette::Active, QPalette::Highlight));
            colours.setColor(QPalette::ButtonText, Qt::white);
        }
        result->setPalette(colours);
    };
    QObject::connect(action, &QAction::toggled, result, showChecked);
    showChecked(action->isChecked());
    result->setFocusPolicy(Qt::TabFocus);
    return result;
}

QComboBox* choice(const QStringList& items, const QString& hint, const char* name) {
    auto* box = new QComboBox;
    box->addItems(items);
    box->setToolTip(hint);
    box->setAccessibleName(hint);
    box->setObjectName(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    return box;
}

void advance(QComboBox* box) {
    if (box->count() == 0 || !box->isEnabled())
        return;
    box->setCurrentIndex((box->currentIndex() + 1) % box->count());
    emit box->activated(box->currentIndex());
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(0, 0, 0, 0);
    for (QWidget* widget : widgets)
        widget != nullptr ? layout->addWidget(widget) : layout->addStretch();
    return layout;
}

QScrollArea* scrolling(QLayout* content) {
    auto* inner = new QWidget;
    inner->setLayout(content);
    auto* area = new QScrollArea;
    area->setWidget(inner);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void clear(QLayout* layout) {
    while (const QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) { // Later, since its own click may be what got us here.
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

void askForPaths(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion,
                 std::function<void(const QStringList&)> chosen) {
    auto* dialog = new QFileDialog(parent, title, suggestion, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(suggestion.isEmpty() ? QFileDialog::AcceptOpen : QFileDialog::AcceptSave);
    dialog->setFileMode(filter.isEmpty()       ? QFileDialog::Directory
                        : suggestion.isEmpty() ? QFileDialog::ExistingFiles
                                               : QFileDialog::AnyFile);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    dialog->open();
}

void askForChoice(QWidget* parent, const QStringList& items, const std::function<void(int)>& chosen) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int at = 0; at < items.size(); ++at)
        menu->addAction(QString(items[at]).replace("&", "&&"), parent, [chosen, at] { chosen(at); });
    menu->popup(parent->window()->geometry().center() -
                QPoint(menu->sizeHint().width() / 2, menu->sizeHint().height()));
    menu->setActiveAction(menu->actions().value(0));
}

Card::Card(Tone tone, const QString& heading, const QString& text, std::function<void()> onClick)
    : m_heading(label({}, Type::Strong)), m_text(label()), m_layout(new QHBoxLayout(this)),
      m_onClick(std::move(onClick)) {
    auto* texts = new QVBoxLayout;
    texts->setSpacing(2);
    for (QLabel* part : {m_heading, m_text}) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents, static_cast<bool>(m_onClick));
        texts->addWidget(part);
    }
    m_layout->setContentsMargins(12, 6, 8, 6);
    m_layout->addLayout(texts, 1);
    if (m_onClick)
        setCursor(Qt::PointingHandCursor);
    set(tone, heading, text);
}

void Card::set(Tone tone, const QString& heading, const QString& text) {
    m_tone = tone;
    for (const auto& [part, words] : {std::pair{m_heading, heading}, std::pair{m_text, text}}) {
        part->setText(words);
        part->setVisible(!words.isEmpty());
    }
    update();
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QColor colour = colourOf(m_tone);
    painter.fillRect(0, 0, 4, height(), colour);
    colour.setAlpha(32);
    painter.fillRect(rect(), colour);
}

void Card::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (m_onClick)
        m_onClick();
}

ColourBar::ColourBar() {
    setFixedSize(230, fontMetrics().height());
}

void ColourBar::set(ColourMap map, std::pair<double, double> ends) {
    m_map = map;
    m_ends = ends;
    update();
}

void ColourBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QString low = qs(numberText(m_ends.first, 3)) + " ";
    const QString high = " " + qs(numberText(m_ends.second, 3));
    const QRect bar =
        rect().adjusted(fontMetrics().horizontalAdvance(low), 2, -fontMetrics().horizontalAdvance(high), -2);
    painter.drawImage(bar, QImage(reinterpret_cast<const uchar*>(tableOf(m_map).data()), 256, 1, QImage::Format_RGB32));
    painter.drawText(rect(), Qt::AlignLeft, low);
    painter.drawText(rect(), Qt::AlignRight, high);
    painter.setPen(colourOf(Tone::Neutral));
    painter.drawRect(bar.adjusted(0, 0, -1, -1));
}

} // namespace ti::ui
