#include "core/render/activation_images.hpp"
#include "core/report/html/html_figures.hpp"
#include "core/report/html/html_page.hpp"
#include "core/report/layers/layers_text.hpp"
#include "core/report/model_text.hpp"

namespace ti {
namespace {

/// The styles are inline, since a notebook is given no style sheet.
std::string curveHtml(const ModelComparison& comparison) {
    constexpr double kWidth = 900;
    constexpr double kHeight = 160;
    constexpr double kLeft = 56;
    const std::vector<ComparedLayer>& layers = comparison.layers;
    const auto heightOf = [&](const ComparedLayer& layer) { return plottedSqnrOf(layer, comparison.precision); };
    const double top = std::max(heightOf(std::ranges::max(layers, {}, heightOf)), comparison.precision.best);
    const double bottom = std::min(heightOf(std::ranges::min(layers, {}, heightOf)), 0.0);
    const auto xOf = [&](std::size_t number) {
        return kLeft + (kWidth - kLeft) * static_cast<double>(number) / static_cast<double>(layers.size());
    };
    const auto yOf = [&](double sqnr) { return kHeight * (top - std::max(sqnr, bottom)) / (top - bottom); };
    std::string curve;
    std::string band = fmt::format("{:.0f},0 {:.0f},0", xOf(layers.size() - 1), kLeft);
    for (std::size_t number = 0; number < layers.size(); ++number) {
        curve += fmt::format("{:.1f},{:.1f} ", xOf(number), yOf(heightOf(layers[number])));
        band += fmt::format(" {:.1f},{:.1f}", xOf(number), yOf(layers[number].leastSqnr));
    }
    std::string svg =
        fmt::format(R"(<svg viewBox="0 -12 {} {}" role="img" aria-label="SQNR at each layer" font-size="13">)"
                    R"(<polygon points="{}" fill="#2f9e44" opacity=".15"/>)"
                    R"(<polyline points="{}" fill="none" stroke="#5c7cfa" stroke-width="2"/>)",
                    kWidth, kHeight + 24, band, curve);
    for (const double sqnr : {0.0, comparison.precision.floor, comparison.precision.best})
        svg += fmt::format(R"(<text y="{:.0f}" dy="4" fill="#868e96">{} dB</text>)", yOf(sqnr), sqnr);
    if (const std::optional<Index> diverging = comparison.diverging)
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="#e5484d"/>)", xOf(*diverging),
                           yOf(heightOf(layers[*diverging])));
    return element("h2", "Signal to noise at each layer") + svg + "</svg>\n" +
           element("small", fmt::format("Green is the range to expect for {}.", comparison.precision.name));
}

std::string imageRowsHtml(const ComparedLayer& layer, double proportions, LayerView view) {
    const bool isMosaic = view == LayerView::AllChannels;
    const Index columns = isMosaic ? 1 : 4;
    const Index side = 1024 / columns;
    using Row = ActivationImages::Row;
    const ActivationImages images(layer, proportions, view);
    std::string html;
    for (const auto& [row, title] : {std::pair{Row::A, "A"}, {Row::B, "B"}, {Row::Difference, "Difference"}}) {
        html += R"(<div style="display:flex;gap:8px">)";
        for (Index place = 0; place < std::min(images.countIn(row), columns); ++place)
            html += fmt::format(R"(<figure style="width:{3}%;margin:0"><img alt="{0}, {1}" src="{2}">)"
                                R"(<small>{0}, {1}</small></figure>)",
                                title, images.captionAt(place), imageAddress(images.imageAt(row, place), side),
                                96 / columns);
        html += "</div>\n";
    }
    return html;
}

std::string layerHtml(const ComparedLayer& layer, double proportions) {
    const auto folded = [&](const std::string& title, const std::string& text, LayerView view) {
        return "<details>" + element("summary", title) + element("p", text) + imageRowsHtml(layer, proportions, view) +
               "</details>\n";
    };
    return element("h2", "The worst channels") + element("p", layerText(layer)) +
           imageRowsHtml(layer, proportions, LayerView::WorstChannels) +
           folded("All channels", "All are drawn on one scale.", LayerView::AllChannels) +
           (layer.filters ? folded("Weights", weightsText(layer), LayerView::Weights) : "");
}

std::string answersHtml(const ModelComparison& comparison) {
    const std::string agreement = agreementText(comparison);
    if (agreement.empty())
        return "";
    const Predictions& shown = comparison.answers.value().shown;
    std::string html = element("h2", "Answers: " + agreement);
    for (const auto& [title, prediction] : PredictionTitles::ofPair().of(shown))
        html += element("p", fmt::format("The {}: {}", title, predictionText(*prediction, shown)));
    return html;
}

} // namespace

std::string modelComparisonHtml(const ModelComparison& comparison) {
    const std::string name = comparison.nameOfA + " against " + comparison.nameOfB;
    const NextStep next = nextStepOf(comparison);
    std::string body = "<header>" + element("strong", name) + "</header>\n" +
                       verdictHtml(verdictOf(comparison), comparison.outcome()) +
                       element("h2", comparison.diverging ? "Fix" : "Next step") + element("p", next.text) +
                       element("pre", next.code);
    if (!comparison.layers.empty())
        body += curveHtml(comparison) + layerHtml(comparison.layers[comparison.layerToShow()], comparison.proportions);
    body += answersHtml(comparison) + checklistHtml(checklistOf(comparison));
    if (!comparison.layers.empty())
        body += "<details><summary>Every layer</summary>" + element("pre", layersTable(comparison)) + "</details>\n";
    return htmlPage(name, body);
}

} // namespace ti
