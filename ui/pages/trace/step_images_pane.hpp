#pragma once

#include "ui/pages/trace/trace_model.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/controls/segmented_control.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/colour_bar.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// The chosen step before and after, with zoom and cursor linked.
class StepImagesPane : public QWidget {
public:
    StepImagesPane(Context context, TraceModel& model);

private:
    struct Pane {
        Canvas* canvas;
        Label* title;
        QWidget* whole;

        void present(const TraceModel::Side& side) const;
    };

    [[nodiscard]] static Pane makePane(const char* name, QWidget* besideTitle);
    void listenTo(Canvas* canvas);
    void connectCommands();
    void refresh();

    Context m_context;
    TraceModel& m_model;
    ColourBar* m_colourBar = new ColourBar;
    std::array<Pane, 2> m_panes;
    SegmentedControl* m_modes;
    Button* m_zoom;
    QWidget* m_wipeRow;
};

} // namespace ti::ui
