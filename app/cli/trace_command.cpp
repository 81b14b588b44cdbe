#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/requests/trace_report.hpp"

namespace ti::cli {

int reportOnTraces(const Sources& traces, const Arguments& arguments) {
    const TraceReport report = [&] {
        constexpr Index kPercent = 100;
        ProgressBar bar(kPercent);
        return TraceReport(traces, arguments, Inspector({.progress = [&](double share) { bar.show(share); }}));
    }();
    if (arguments.html)
        Inspector({}, arguments.inputs()).save(pathOf(*arguments.html), OutputKind::Page, traces, [&] {
            return report.html();
        });
    fmt::print(arguments.printed(), "{}", report.output());
    return report.isWrong() ? kSomethingWrong : kAllWell;
}

} // namespace ti::cli
