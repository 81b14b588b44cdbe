#include "core/report/html/html.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/meaning/texture.hpp"
#include "core/render/contact_sheet.hpp"
#include "core/render/difference.hpp"
#include "core/render/prediction_image.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/html/html_figures.hpp"
#include "core/report/html/html_page.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/model_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string headerHtml(const Inspection& inspection, const std::string& name) {
    const Inspection& block = inspection.asStored();
    std::vector<std::string> chips{kindTitle(inspection), std::string(nameOf(block.tensor.ownDType())),
                                   shapeText(block.tensor.shape)};
    if (inspection.axes().hasImages() && !inspection.meaning.isAmong(kTables | KindSet{Kind::Patches}))
        chips.push_back(inspection.meaning.axes.shownAs() + (inspection.meaning.axes.ambiguous ? ", a guess" : ""));
    if (inspection.meaning.hasColours)
        chips.push_back(orderTitle(inspection));
    chips.push_back(recipeTitle(inspection));
    std::string html = "<header>" + element("strong", name);
    for (const std::string& chip : chips)
        html += "<span class=\"chip\">" + htmlEscaped(chip) + "</span>";
    return html + "</header>\n";
}

std::string actionHtml(const Action& action, Backend backend, Outcome outcome) {
    return element("h2", outcome == Outcome::Fault ? "Fix" : "Next") + element("p", action.text) +
           element("pre", action.pipeline.code(dialectOf(backend)));
}

std::string imageRow(const std::string& images) {
    return "<div class=\"images\">" + images + "</div>\n";
}

/// Shows the broken image beside the fixed one, if a fault can be undone.
std::string itemHtml(const Inspection& inspection, Index item) {
    const Annotations& annotations = *inspection.annotations;
    const std::string known = itemTitle(annotations, item);
    const std::string name = inspection.view.items() > 1 ? fmt::format("{} {}, ", itemNounOf(inspection), item) : "";
    const auto image = [&](PreviewMode mode, const std::string& title) {
        const Rendition rendition = renditionOf(inspection, item, {mode});
        if (mode != PreviewMode::Corrected)
            return imageHtml({rendition}, capitalized(name + title));
        return imageHtml(annotated(rendition, inspection, item),
                         capitalized(name + title) + (known.empty() ? "" : ": " + known), annotations.classNames.get());
    };
    if (hasFixToShow(inspection, item))
        return imageRow(image(PreviewMode::AsModelSees, "as the model sees it") +
                        image(PreviewMode::Corrected, "corrected") + image(PreviewMode::AsStored, "as stored"));
    return imageRow(image(PreviewMode::Corrected, "corrected") + image(PreviewMode::AsStored, "as stored"));
}

/// The requested item, preceded by the item that the verdict is about if they differ.
std::string itemsHtml(const Inspection& inspection, Index item) {
    std::string asked = itemHtml(inspection, item);
    const std::vector<Index> concerned = inspection.itemsOfVerdict();
    if (concerned.empty() || std::ranges::count(concerned, item) > 0)
        return asked;
    return itemHtml(inspection, concerned.front()) + asked;
}

/// A contact sheet of a batch, with its targets.
std::string batchHtml(const Inspection& inspection, const Control& control) {
    // More would make a notebook heavy, and each too small to see.
    constexpr Index kMostTiles = 256;
    constexpr double kSheetWidth = 1024;
    const Index items = inspection.view.items();
    if (items < 2 || !isImageSized(inspection.view))
        return "";
    const ContactSheet sheet(std::min(items, kMostTiles), [&](Index item) {
        return annotated(renditionOf(inspection, item, {}), inspection, item);
    });
    const double scale =
        std::min(kSheetWidth / static_cast<double>(std::max(sheet.bounds().width, sheet.bounds().height)), 2.0);
    const std::string all = counted(items, itemNounOf(inspection));
    const std::string title = items > kMostTiles ? fmt::format("The first {} of {}", kMostTiles, all) : "All " + all;
    return element("h2", title) +
           fmt::format(R"(<img style="max-width:100%;width:auto;image-rendering:auto" alt="{}" src="{}">)",
                       htmlEscaped(title), pngAddress(sheet.png(control.silent(), scale)));
}

std::string predictionsHtml(const Predictions& predictions, const PredictionTitles& titles) {
    const std::string lines = predictionsText(predictions, titles);
    std::string maps;
    for (const auto& [title, prediction] : titles.of(predictions))
        if (const auto map = renditionOf(*prediction))
            maps += imageHtml({*map}, capitalized(title), predictions.classNames.get());
    return lines.empty() ? "" : element("h2", "The model's predictions") + element("pre", lines) + imageRow(maps);
}

std::string statisticsHtml(const Inspection& inspection, const std::string& heading, const Control& control) {
    return lanesHtml(inspection, control) + element("h2", heading) +
           element("pre", reportText(inspection, dialectOf(inspection.tensor.backend), control));
}

std::string chainHtml(const Comparison& comparison) {
    std::string html = comparison.causes.empty() ? "" : element("h2", "Causes, with the error left after each");
    for (const Cause& cause : comparison.causes) {
        html += fmt::format(R"(<div class="step"><div title="{}">{}{}</div><div>)", nameOf(cause.id),
                            element("strong", titleOf(cause)), element("small", cause.message));
        if (const std::optional<double> share = shareLeft(cause, comparison))
            html += fmt::format(R"(<div class="bar"><div style="width: {:.0f}%"></div></div>)", 100 * *share);
        html += element("small", leftText(cause)) + "</div></div>\n";
    }
    return html;
}

std::string pairHtml(const Comparison& comparison) {
    const PairView asGiven = pairViewOf(comparison, {}, comparison.item);
    std::string given = imageRow(imageHtml({asGiven.a}, "A") + imageHtml({asGiven.b}, "B") +
                                 (asGiven.difference ? imageHtml({*asGiven.difference}, "B - A") : ""));
    if (comparison.causes.empty())
        return given;
    const PairView fixed = pairViewOf(comparison, comparison.chain.causes, comparison.item);
    return given + imageRow(imageHtml({fixed.b}, "B, with the causes undone") +
                            (fixed.difference ? imageHtml({*fixed.difference}, "What is left") : ""));
}

} // namespace

std::string reportHtml(const Inspection& inspection, const std::string& name, Index item, const Control& control,
                       const Predictions& predictions) {
    std::string body = headerHtml(inspection, name) + verdictHtml(verdictOf(inspection), inspection.outcome()) +
                       actionHtml(inspection.action, inspection.tensor.backend, inspection.outcome()) +
                       checklistHtml(checklistOf(inspection));
    if (inspection.tensor.size() > 0)
        body += itemsHtml(inspection, item) + batchHtml(inspection, control) +
                predictionsHtml(predictions, PredictionTitles::ofFix(predictions));
    return htmlPage(name, body + statisticsHtml(inspection, "Report", control));
}

std::string comparisonHtml(const Comparison& comparison, const std::string& nameA, const std::string& nameB,
                           const Control& control, const Predictions& predictions) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    std::string body = headerHtml(a, "A: " + nameA) + headerHtml(b, "B: " + nameB) +
                       verdictHtml(verdictOf(comparison), comparison.outcome()) +
                       actionHtml(comparison.action, b.tensor.backend, comparison.outcome()) + chainHtml(comparison);
    if (a.tensor.size() > 0 && b.tensor.size() > 0)
        body += pairHtml(comparison) + predictionsHtml(predictions, PredictionTitles::ofPair());
    body += element("h2", "Comparison") + element("pre", comparisonText(comparison, {}));
    body += element("h2", "Values of A") + statisticsHtml(a, "Report on A", control);
    body += element("h2", "Values of B") + statisticsHtml(b, "Report on B", control);
    return htmlPage(nameA + " against " + nameB, body);
}

} // namespace ti
