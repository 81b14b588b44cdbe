#include "ui/pages/compare/compare_page.hpp"

#include "ui/pages/compare/causes_column.hpp"
#include "ui/pages/compare/pair_images_pane.hpp"
#include "ui/pages/compare/pair_plots.hpp"
#include "ui/pages/predictions/predictions_pane.hpp"
#include "ui/pages/predictions/score_slider.hpp"
#include "ui/pages/verdict/contract_chip.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

ComparePage::ComparePage(Context context) : m_model(context.workspace) {
    const auto button = [&](Command command, const QString& text) {
        return new Button(context.commands[command], text);
    };
    auto* title = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Button* contract = newContractChip(context);
    Button* other = named("compareTarget", button(Command::CompareOpen, tr("Compare...")));
    setHeader(new ToolRow({title, button(Command::SwapSides, tr("Swap A and B")), nullptr, contract, other,
                           button(Command::EndComparison, tr("End comparison"))},
                          {contract, other}));

    auto* drawer = new ReadingsDrawer(context, [this, context] {
        return m_model.documentPair() != nullptr ? context.workspace.navigation.current() : nullptr;
    });
    QVBoxLayout* middle =
        column({new PairImagesPane(context, m_model, *drawer), newScoreSlider(context.workspace, PageId::Compare),
                new PredictionsPane(context.workspace, PageId::Compare)},
               0);
    middle->setStretch(0, 1);
    QVBoxLayout* upper = column({drawer, onCanvasBackground(middle)}, 0);
    upper->setStretch(1, 1);
    QWidget* left = splitter("comparePlots", Qt::Vertical, widgetWith(upper), new PairPlots(context, m_model), 1,
                             kHistogramHeight + 3 * kUnit);
    setLayout(row({splitter("compare", Qt::Horizontal, left, new CausesColumn(context, m_model), 1, kColumnWidth)}));
    context.follow(this, [this, title, drawer] {
        const DocumentPair* documentPair = m_model.documentPair();
        if (documentPair != nullptr)
            title->setPlainText(
                tr("%1 against %2").arg(documentPair->a().origin().name, documentPair->b().origin().name));
        const Document* drawn = drawer->model().document();
        const bool isOfThisPair = documentPair != nullptr && documentPair->contains(drawn);
        if (drawn != nullptr && !isOfThisPair)
            drawer->model().open(nullptr, {});
    });
}

} // namespace ti::ui
