#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/render/step_image.hpp"
#include "core/report/html/html_figures.hpp"
#include "core/report/html/html_page.hpp"
#include "core/report/trace/trace_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The styles are inline, since a notebook is given no style sheet.
std::string filmstripHtml(const Trace& trace, const std::vector<Index>& steps, std::optional<Index> marked) {
    constexpr Index kFrameSide = 256;
    std::string html =
        R"(<div style="display:flex;flex-wrap:wrap;gap:8px;margin:16px 0;font-size:12px;line-height:18px">)";
    for (const Index number : steps) {
        const Step& step = trace.steps[number];
        const bool standsOut = number == marked || !trace.findingsAt(step).empty();
        html += fmt::format(R"(<div title="{}" style="width:136px;padding:4px;border-radius:6px;border:2px solid {}">)",
                            htmlEscaped(joined(step.site.code, "\n") + "\n" + effectText(trace, step)),
                            standsOut ? "#e5484d" : "transparent");
        if (const std::optional<Layers> layers = layersOf(trace, step))
            html += fmt::format(R"(<img style="width:136px;height:104px;object-fit:contain;margin:0;)"
                                R"(image-rendering:auto" alt="{}" src="{}">)",
                                htmlEscaped(effectText(trace, step)), imageAddress(*layers, kFrameSide));
        html += fmt::format("<strong>{}{} {}</strong><br>{}</div>\n", standsOut ? "&#x2715; " : "", step.place().line,
                            htmlEscaped(captionOf(trace, step)), htmlEscaped(formText(step)));
    }
    return html + "</div>\n";
}

std::string excerptHtml(const Site& site) {
    return element("pre", siteText(site) + "\n" + excerptText(site));
}

} // namespace

std::string traceHtml(const Trace& trace) {
    std::string body = "<header>" + element("strong", trace.recording.name) + "</header>\n" +
                       verdictHtml(verdictOf(trace), trace.outcome());
    for (const Index pass : distinctPasses(trace))
        body += filmstripHtml(trace, trace.stepsOf(pass), std::nullopt);
    if (const Finding* first = trace.leading()) {
        const Step& step = trace.steps[first->step.value()];
        const LineFix fix = fixOf(trace, *first);
        body += excerptHtml(step.place()) + element("h2", "Fix") + element("p", fix.text) + element("pre", fix.code);
    }
    body += checklistHtml(checklistOf(trace)) + "<details><summary>Every step</summary>" +
            element("pre", traceText(trace)) + "</details>\n";
    return htmlPage(trace.recording.name, body);
}

std::string traceComparisonHtml(const TracePair& pair) {
    const std::vector<Divergence>& all = pair.comparison.divergences;
    const std::string name = pair.a.recording.name + " against " + pair.b.recording.name;
    std::string body =
        "<header>" + element("strong", name) + "</header>\n" + verdictHtml(verdictOf(pair), pair.outcome());
    const auto addSide = [&](const char* side, const Trace& trace, const std::vector<Index>& path,
                             Index Divergence::*step) {
        const std::optional<Index> marked = all.empty() ? std::nullopt : std::optional(all.front().*step);
        body += element("h2", side + trace.recording.name) + filmstripHtml(trace, path, marked) +
                (marked ? excerptHtml(trace.steps[*marked].place()) : "");
    };
    addSide("A: ", pair.a, pair.comparison.pathOfA, &Divergence::stepOfA);
    addSide("B: ", pair.b, pair.comparison.pathOfB, &Divergence::stepOfB);
    return htmlPage(name, body + checklistHtml(checklistOf(pair)) + "<details><summary>Every step</summary>" +
                              element("pre", traceComparisonText(pair)) + "</details>\n");
}

} // namespace ti
