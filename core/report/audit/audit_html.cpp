#include "core/base/printable.hpp"
#include "core/render/dataset_images.hpp"
#include "core/report/audit/audit_text.hpp"
#include "core/report/html/html_figures.hpp"
#include "core/report/html/html_page.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Empty if the case has no image that can be shown.
std::string caseFigure(const AuditCase& found, const Dataset& dataset, const Control& control) {
    constexpr Index kSide = 200;
    std::string images;
    for (const Index item : {found.original, found.item})
        if (const std::optional<Layers> layers =
                item == AuditCase::kNone ? std::nullopt : labelledImageOf(dataset, item, found.object, control))
            images += fmt::format(R"(<img alt="{}" src="{}" style="min-width:0;image-rendering:auto">)",
                                  htmlEscaped(printable(dataset.items[item].image)), imageAddress(*layers, kSide));
    if (images.empty())
        return "";
    return fmt::format(R"(<figure style="max-width:300px"><div style="display:flex;gap:4px">{}</div>{}</figure>)",
                       images, element("small", caseText(found, dataset)));
}

std::string findingHtml(const Finding& finding, const Audit& audit, const Control& control) {
    constexpr Index kMostShown = 6;
    constexpr Index kMostListed = 1000;
    const CaseGroup& group = audit.groupOf(finding);
    std::string figures;
    std::string lines;
    for (Index at = 0; at < std::min(std::ssize(group.cases), kMostListed); ++at) {
        if (at < kMostShown)
            figures += caseFigure(group.cases[at], *audit.dataset, control);
        lines += caseText(group.cases[at], *audit.dataset) + "\n";
    }
    if (std::ssize(group.cases) > kMostListed)
        lines += fmt::format("and {} more", std::ssize(group.cases) - kMostListed);
    return verdictHtml(verdictOf(finding, audit), outcomeOf(finding)) + element("p", "Fix: " + finding.fix.text) +
           (figures.empty() ? "" : R"(<div class="images">)" + figures + "</div>\n") +
           fmt::format("<details{}><summary>Where</summary>{}</details>\n", figures.empty() ? " open" : "",
                       element("pre", lines));
}

} // namespace

std::string auditHtml(const Audit& audit, const Control& control) {
    constexpr Index kMostClasses = 1000;
    const std::string name = printable(audit.dataset->name());
    std::string body = fmt::format(R"(<header>{}<span class="chip">{}</span>{}</header>)", element("strong", name),
                                   audit.dataset->layout.title, element("small", sizeText(audit)));
    if (audit.leading() == nullptr)
        body += verdictHtml(verdictOf(audit), audit.outcome());
    for (const Finding& finding : audit.findings)
        body += findingHtml(finding, audit, control.silent());
    if (!audit.classes.empty())
        body += element("h2", fmt::format("{} of each class", countedInClasses(audit))) +
                element("pre", classesTable(audit, kMostClasses));
    if (const std::string code = normalizationCode(audit); !code.empty())
        body += element("h2", "For Normalize") + element("pre", code);
    return htmlPage(name, body + checklistHtml(checklistOf(audit)));
}

} // namespace ti
