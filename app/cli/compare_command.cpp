#include "app/cli/commands.hpp"
#include "app/requests/comparison_outcomes.hpp"
#include "core/base/error.hpp"

namespace ti::cli {
int compareCommand(const Arguments& arguments) {
    const CompareOptions options = arguments.compareOptions();
    ComparisonOutcomes outcomes(arguments);
    const Inspector inspector({}, arguments.inputs());
    const auto [a, b] =
        inspector.openPair(pathOf(arguments.paths[0]), pathOf(arguments.paths[1]), arguments.openOptions(), options);
    if ((a->isTrace() || b->isTrace()) && !options.keyA && !options.keyB)
        return reportOnTraces({a, b}, arguments);
    inspector.compare(a, b, options, [&](EntryComparison result) { outcomes.add(std::move(result)); });

    outcomes.askModel(inspector, {a, b});

    const EntryComparison& worst = outcomes.worst();
    if (arguments.html)
        inspector.saveHtml(pathOf(*arguments.html), outcomes.worstOf({a, b}), a->name(), b->name(),
                           outcomes.predictions());
    fmt::print(arguments.printed(), "{}",
               arguments.outputOf([&] { return outcomes.json(); }, [&] { return outcomes.text(); }));
    return worst.verdict() >= Verdict::Explained ? kSomethingWrong : kAllWell;
}

} // namespace ti::cli
