#include "app/requests/response.hpp"
#include "core/base/error.hpp"
#include "core/report/html/html.hpp"
#include "core/report/trace/trace_text.hpp"

namespace ti::cli {
namespace {

Response reportOnTrace(const SourcePtr& source, const Arguments& arguments, const Inspector& inspector) {
    const std::shared_ptr<const Trace> trace = arguments.judgeTrace(inspector, source).trace;
    return {.isOk = isOk(trace->outcome()),
            .sources = {source},
            .text = [trace] { return traceText(*trace); },
            .json = [trace] { return traceJson(*trace); },
            .html = [trace] { return traceHtml(*trace); }};
}

Response reportOnTensors(const SourcePtr& source, const Arguments& arguments, const Inspector& inspector) {
    const InspectedSample inspected = arguments.inspect(inspector, source);
    if (inspected.check && !inspected.check->reason.empty())
        throw InputError(inspected.check->reason);
    const std::vector<Index> concerned = inspected.inspection->itemsOfVerdict();
    const Predictions predictions = inspector.predict(inspected, concerned.empty() ? 0 : concerned.front());
    const Dialect dialect = arguments.chosenDialect().value_or(dialectOf(inspected.inspection->tensor.backend));
    const auto json = [=] {
        Json report = reportJson(*inspected.inspection, dialect);
        if (inspected.model)
            report["model"] = modelJson(*inspected.model, dialect);
        report.update(predictionsJson(predictions, "as_is", "fixed"));
        return report;
    };
    return {
        .isOk = isOk(inspected.inspection->outcome()),
        .sources = {source},
        .text = [=] { return inspector.reportText(inspected, dialect, predictions); },
        .json = json,
        .html = [=] { return reportHtml(*inspected.inspection, source->name(), 0, inspector.control(), predictions); }};
}

} // namespace

Response reportOn(const Input& input, const Arguments& arguments, const Inspector& inspector) {
    if (const auto* trace = std::get_if<TraceInput>(&input))
        return reportOnTrace(trace->source, arguments, inspector);
    return reportOnTensors(tensorsIn(input), arguments, inspector);
}

} // namespace ti::cli
