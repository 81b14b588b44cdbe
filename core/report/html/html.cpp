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

#include <fmt/format.h>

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

/// `inputs` show what the first and the second prediction were made from.
std::string predictionsHtml(const Predictions& predictions, const PredictionTitles& titles,
                            const std::array<Rendition, 2>& inputs) {
    const std::string lines = predictionsText(predictions, titles);
    const ClassNames* names = predictions.classNames.get();
    std::string maps;
    std::vector<std::pair<std::string, Layers>> detections;
    for (const auto& [title, prediction] : titles.of(predictions)) {
        Layers input{inputs[predictions.first && prediction == &*predictions.first ? 0 : 1]};
        addPrediction(input, *prediction, names, kLowestScore);
        if (prediction->detections)
            detections.emplace_back(capitalized(title), std::move(input));
        else if (const std::optional<Rendition> map = renditionOf(*prediction))
            maps += imageHtml(input.overlay ? input : Layers{*map}, capitalized(title), names);
    }
    const std::string images = detections.empty() ? imageRow(maps) : detectionsHtml(detections);
    return lines.empty() ? "" : element("h2", "The model's predictions") + element("pre", lines) + images;
}

std::string matchesHtml(const Comparison& comparison) {
    const auto [a, b] = matchedDetections(comparison, 0, kUsualScore);
    return element("p", "Boxes that only one side has are orange.") + imageRow(imageHtml(a, "A") + imageHtml(b, "B"));
}

std::string tableHtml(const SummaryTable& table) {
    std::string lines;
    for (const std::vector<std::string>& row : table.rows)
        lines += fmt::format("{:<24}{:>7}\n", row[0], fmt::join(row.begin() + 1, row.end(), ""));
    const std::string header =
        fmt::format("{:<24}{:>7}\n", table.columns[0], fmt::join(table.columns.begin() + 1, table.columns.end(), ""));
    return element("p", table.caption) + element("pre", header + lines);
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

std::string pairHtml(const Comparison& comparison, const PairView& asGiven) {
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
    if (inspection.meaning.detections) {
        body += tableHtml(summaryTableOf(inspection).value());
    } else if (inspection.tensor.size() > 0) {
        const Index predicted = predictions.item.value_or(0);
        body += itemsHtml(inspection, item) + batchHtml(inspection, control) +
                predictionsHtml(predictions, PredictionTitles::ofFix(predictions),
                                {renditionOf(inspection, predicted, {PreviewMode::AsModelSees}),
                                 renditionOf(inspection, predicted, {})});
    }
    return htmlPage(name, body + statisticsHtml(inspection, "Report", control));
}

std::string comparisonHtml(const Comparison& comparison, const std::string& nameA, const std::string& nameB,
                           const Control& control, const Predictions& predictions) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    std::string body = headerHtml(a, "A: " + nameA) + headerHtml(b, "B: " + nameB) +
                       verdictHtml(verdictOf(comparison), comparison.outcome()) +
                       actionHtml(comparison.action, b.tensor.backend, comparison.outcome()) + chainHtml(comparison);
    if (comparison.matches) {
        body += matchesHtml(comparison);
    } else if (a.tensor.size() > 0 && b.tensor.size() > 0) {
        const PairView asGiven = pairViewOf(comparison, {}, comparison.item);
        body += pairHtml(comparison, asGiven) +
                predictionsHtml(predictions, PredictionTitles::ofPair(), {asGiven.a, asGiven.b});
    }
    body += element("h2", "Comparison") + element("pre", comparisonText(comparison, {}));
    body += element("h2", "Values of A") + statisticsHtml(a, "Report on A", control);
    body += element("h2", "Values of B") + statisticsHtml(b, "Report on B", control);
    return htmlPage(nameA + " against " + nameB, body);
}

} // namespace ti
