#pragma once

#include "ui/state/document.hpp"
#include "ui/widgets/text/label.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QSpinBox>

namespace ti::ui {

/// Edits how a headerless dump is read. Every change applies at once, so the user sees its effect on the image.
class DumpDialog : public QDialog {
public:
    DumpDialog(Document& document, QWidget* parent);

private:
    [[nodiscard]] const DumpSpec& shown() const;
    [[nodiscard]] DumpSpec typed() const;
    void fill();
    /// Sets the height to the number of rows that the file holds at the new width, offset and stride.
    void refit();
    void apply();
    void refuse(const QString& cause);

    Document& m_document;
    QComboBox* m_type = new QComboBox;
    QLineEdit* m_shape = new QLineEdit;
    QSpinBox* m_width = new QSpinBox;
    QSpinBox* m_offset = new QSpinBox;
    QSpinBox* m_stride = new QSpinBox;
    QSpinBox* m_planeHeight = new QSpinBox;
    QCheckBox* m_fullRange = new QCheckBox(tr("&Full range (luma 0 to 255)"));
    QCheckBox* m_bigEndian = new QCheckBox(tr("&Big-endian"));
    Label* m_status = new Label({}, TextStyle::Body, TextColour::Quiet);
    Job m_job{Job::Pool::General, [this](const QString& cause) { refuse(cause); }};
};

} // namespace ti::ui
