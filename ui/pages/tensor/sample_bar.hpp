#pragma once

#include "ui/pages/tensor/model/sample_model.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/tool_row.hpp"
#include "ui/widgets/text/label.hpp"

#include <QLineEdit>
#include <QSlider>

namespace ti::ui {

/// The controls for video, volumes, bands, boxes and masks. The bar is hidden for a plain photo.
class SampleBar : public QWidget {
public:
    SampleBar(Context context, TensorModel& tensor);

    /// The page places this button in its header.
    [[nodiscard]] Button* kindChip() const { return m_kind; }

private:
    void connectCommands();
    void fillKindMenu(QMenu& menu);
    void fillWindowMenu(QMenu& menu);
    void fillBoxFormatMenu(QMenu& menu);
    void refresh();
    void showAvailableControls(const Document& document);

    Context m_context;
    TensorModel& m_tensor;
    SampleModel m_model;
    Button* m_kind = new Button;
    Button* m_play;
    Button* m_slices;
    Button* m_window = new Button({}, Button::Look::Link);
    QLineEdit* m_bands = new QLineEdit;
    QWidget* m_bandsGroup;
    Button* m_targets;
    Button* m_boxFormat = new Button({}, Button::Look::Link);
    QSlider* m_opacity = new QSlider(Qt::Horizontal);
    QWidget* m_opacityGroup;
    Button* m_names;
    ToolRow* m_row;
};

} // namespace ti::ui
