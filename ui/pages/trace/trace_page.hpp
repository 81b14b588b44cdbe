#pragma once

#include "ui/pages/page.hpp"
#include "ui/pages/trace/trace_model.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/layout/tool_row.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// A filmstrip of a trace's steps, or two, over the chosen step before and after.
class TracePage : public Page {
public:
    explicit TracePage(Context context);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void makeHeader();
    [[nodiscard]] QWidget* makeStrip(std::size_t strip);
    [[nodiscard]] QWidget* makeHistogram();
    void connectCommands();
    void presentHeader();
    void presentStrips();
    void presentChoice();
    void fitToHeight();

    Context m_context;
    TraceModel m_model;
    Label* m_title = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Label* m_count = new Label({}, TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
    Button* m_pass = new Button;
    std::map<Command, Button*> m_buttons;
    ToolRow* m_headerRow = nullptr;
    std::array<TileView*, 2> m_strips{};
    std::array<Label*, 2> m_sideNames{};
    std::array<QWidget*, 2> m_stripRows{};
    QWidget* m_images;
    QWidget* m_histogram;
};

} // namespace ti::ui
