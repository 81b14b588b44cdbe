#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/controls/segmented_control.hpp"
#include "ui/widgets/layout/tool_row.hpp"

namespace ti::ui {

/// The toolbar above the image, which also carries out the view commands.
class ViewBar : public QWidget {
public:
    ViewBar(Context context, TensorModel& model);

    /// An empty text hides the zoom button.
    void setZoomText(const QString& text);

private:
    void connectCommands();
    void fillChannelMenu(QMenu& menu) const;
    void fillSortMenu(QMenu& menu) const;
    void checkCommands(const Document& document) const;
    void refresh();

    Context m_context;
    TensorModel& m_model;
    SegmentedControl* m_modes;
    SegmentedControl* m_arrangements;
    QAction* m_one = new QAction(this);
    Button* m_channel = new Button({}, Button::Look::Link);
    Button* m_colourMap = new Button({}, Button::Look::Link);
    Button* m_sort = new Button({}, Button::Look::Link);
    Button* m_exif;
    Button* m_zoom;
    ToolRow* m_row;
};

} // namespace ti::ui
