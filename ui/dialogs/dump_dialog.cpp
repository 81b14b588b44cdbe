#include "ui/dialogs/dump_dialog.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace ti::ui {

DumpDialog::DumpDialog(Document& document, QWidget* parent) : QDialog(parent), m_document(document) {
    setObjectName("dumpDialog");
    setWindowTitle(tr("Raw dump"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const YuvInfo& info : allYuvFormats())
        m_type->addItem(qs(info.name));
    for (const DTypeInfo& info : allDTypes())
        m_type->addItem(qs(info.name));
    m_type->setObjectName("type");
    m_status->setObjectName("dumpStatus");
    m_shape->setObjectName("shape");
    m_shape->setPlaceholderText(tr("Empty to guess"));
    m_stride->setSpecialValueText(tr("packed"));
    m_planeHeight->setObjectName("planeHeight");
    m_planeHeight->setSpecialValueText(tr("as the image"));
    m_fullRange->setObjectName("fullRange");
    for (QSpinBox* box : {m_width, m_offset, m_stride, m_planeHeight})
        box->setMaximum(std::numeric_limits<int>::max());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* guess = buttons->addButton(tr("Guess again"), QDialogButtonBox::ResetRole);
    guess->setAutoDefault(false);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Type"), m_type);
    form->addRow(tr("&Shape"), m_shape);
    form->addRow(tr("&Width (height follows)"), m_width);
    form->addRow(tr("&Offset in bytes"), m_offset);
    form->addRow(tr("&Row stride in bytes"), m_stride);
    form->addRow(tr("&Plane height in rows"), m_planeHeight);
    form->addRow(QString(), m_fullRange);
    form->addRow(QString(), m_bigEndian);
    form->addRow(m_status);
    form->addRow(buttons);
    m_status->setMinimumSize(kNarrowestColumn, 5 * fontMetrics().height());
    fill();
    adjustSize();
    // The dialog sits in the corner so that it does not cover the image.
    move(parent->geometry().bottomRight() - QPoint(width() + 3 * kUnit, height() + 8 * kUnit));

    connect(m_type, &QComboBox::activated, this, [this] {
        m_shape->clear(); // The old shape cannot fit another element size.
        apply();
    });
    connect(m_shape, &QLineEdit::textEdited, this, [this] { apply(); });
    for (QCheckBox* box : {m_fullRange, m_bigEndian})
        connect(box, &QCheckBox::clicked, this, [this] { apply(); });
    connect(m_planeHeight, &QSpinBox::valueChanged, this, [this] { apply(); });
    for (QSpinBox* box : {m_width, m_offset, m_stride})
        connect(box, &QSpinBox::valueChanged, this, [this] { refit(); });
    connect(guess, &QPushButton::clicked, this, [this] { m_document.setDump({}); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
    connect(&document, &Document::contentChanged, this, [this] { fill(); });
    connect(&document, &QObject::destroyed, this, [this] {
        m_job.stop();
        close();
    });
}

const DumpSpec& DumpDialog::shown() const {
    return m_document.content().source->dumpReadings().front();
}

void DumpDialog::fill() {
    if (!m_document.content().source->isDump()) {
        close();
        return;
    }
    const DumpSpec& spec = shown();
    m_type->setCurrentText(qs(spec.yuv ? nameOf(*spec.yuv) : nameOf(spec.dtype.value_or(DType::UInt8))));
    if (!m_shape->hasFocus())
        m_shape->setText(qs(shapeText(spec.shape)).remove('(').remove(')'));
    for (const auto& [box, value] : {std::pair{m_width, spec.width()}, std::pair{m_offset, spec.offset},
                                     std::pair{m_stride, spec.rowStride}, std::pair{m_planeHeight, spec.planeHeight}}) {
        const QSignalBlocker quiet(box);
        if (!box->hasFocus())
            box->setValue(static_cast<int>(value));
    }
    m_bigEndian->setChecked(spec.bigEndian);
    m_fullRange->setChecked(spec.fullRange);
    m_fullRange->setEnabled(spec.yuv.has_value());
    m_planeHeight->setEnabled(spec.yuv.has_value());
    m_status->setPlainText(tr("%1 bytes. %2")
                               .arg(m_document.content().source->file().bytes().size())
                               .arg(qs(joined(m_document.content().tensor->notes, " "))));
}

DumpSpec DumpDialog::typed() const {
    DumpSpec spec{.shape = m_shape->text().trimmed().isEmpty() ? Shape{} : parseShape(m_shape->text().toStdString()),
                  .offset = m_offset->value(),
                  .rowStride = m_stride->value(),
                  .bigEndian = m_bigEndian->isChecked()};
    spec.setType(m_type->currentText().toStdString());
    if (spec.yuv) {
        spec.planeHeight = m_planeHeight->value();
        spec.fullRange = m_fullRange->isChecked();
    }
    spec.allowLeftover = true;
    return spec;
}

void DumpDialog::refit() {
    DumpSpec spec = shown();
    if (spec.shape.size() >= 2 && m_width->value() > 0) {
        spec.offset = m_offset->value();
        spec.rowStride = m_stride->value();
        m_shape->setText(
            qs(shapeText(spec.shapeAtWidth(m_width->value(), m_document.content().source->file().bytes().size())))
                .remove('(')
                .remove(')'));
    }
    apply();
}

void DumpDialog::apply() {
    try {
        const DumpSpec spec = typed();
        // Half-typed values are normal here, so errors are shown in the dialog and not in the window's banner.
        m_job.start(
            {},
            [spec, source = m_document.content().source](const Control&) {
                if (spec.isComplete())
                    Inspector::tryAsDump(source, spec);
                return true;
            },
            [this, spec](bool) { m_document.setDump(spec); });

    } catch (const InputError& error) {
        refuse(qs(error.what()));
    }
}

void DumpDialog::refuse(const QString& cause) {
    m_status->setPlainText(tr("Not applied: %1.").arg(cause));
}

} // namespace ti::ui
