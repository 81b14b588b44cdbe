#include "ui/pages/reading/readings_drawer.hpp"

#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/images/tile_view.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

ReadingsDrawer::ReadingsDrawer(Context context, const std::function<Document*()>& subject) {
    using Subject = ReadingsModel::Subject;
    auto* heading = new Label({}, TextStyle::Body, TextColour::Quiet, Label::Fit::Elide);
    auto* shut = new Button(tr("Close"), Button::Look::Link);
    auto* strip = named("readings", new TileView(TileView::Flow::Strip, tr("Readings"), Background::Panel));
    strip->setFixedHeight(14 * kUnit);
    keepArrowKeys(strip);
    QHBoxLayout* head = row({heading, nullptr, shut});
    head->setContentsMargins(kMargin, kUnit / 2, kMargin, 0);
    setLayout(column({widgetWith(head), strip, divider()}, 0));
    hide();
    connect(shut, &Button::clicked, this, [this] { m_model.open(nullptr, {}); });
    for (const auto signal : {&TileView::clicked, &TileView::moved})
        connect(strip, signal, this, [this](Index tile) { m_model.choose(tile); });
    connect(&m_model, &ReadingsModel::changed, this, [this, heading, strip] {
        setVisible(m_model.document() != nullptr);
        heading->setPlainText(m_model.heading());
        strip->setTiles(m_model.tiles());
        strip->setCurrent(m_model.current());
    });
    for (const auto& [command, shown] : {std::pair{Command::ShowLayouts, Subject::Layout},
                                         {Command::ShowOrders, Subject::Order},
                                         {Command::ShowRecipes, Subject::Recipe}})
        context.commands.on(command, this, [this, subject, what = shown] { toggle(subject(), what); });
}

void ReadingsDrawer::toggle(Document* document, ReadingsModel::Subject subject) {
    const bool shown = m_model.document() == document && m_model.subject() == subject;
    m_model.open(shown ? nullptr : document, subject);
}

} // namespace ti::ui
