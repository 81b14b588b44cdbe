#pragma once

#include "ui/pages/compare/compare_model.hpp"
#include "ui/pages/reading/reading_chips.hpp"
#include "ui/widgets/controls/item_sliders.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/images/colour_bar.hpp"

namespace ti::ui {

/// The two images, with zoom, pan and cursor linked, and the controls above them.
class PairImagesPane : public QWidget {
public:
    PairImagesPane(Context context, CompareModel& model, ReadingsDrawer& drawer);

private:
    struct Side {
        Canvas* canvas;
        Label* title;
        Label* shape;
        std::unique_ptr<ReadingChips> chips;
        ToolRow* chipRow;
    };

    [[nodiscard]] static Side makeSide(const char* canvasName, ReadingsDrawer& drawer);
    void listenTo(Canvas* canvas);
    void connectCommands();
    void presentHeads();
    void refresh();

    Context m_context;
    CompareModel& m_model;
    std::array<Side, 2> m_sides;
    ToolRow* m_bar;
    Button* m_gain = new Button({}, Button::Look::Link);
    Button* m_zoom;
    QWidget* m_wipeRow;
    ItemSliders* m_sliders = new ItemSliders;
    Label* m_caption = new Label({}, TextStyle::Body, TextColour::Quiet);
    ColourBar* m_colourBar = new ColourBar;
};

} // namespace ti::ui
