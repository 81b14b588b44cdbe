#include "app/requests/trace_report.hpp"

#include "core/base/error.hpp"

namespace ti::cli {

TraceReport::TraceReport(const Sources& traces, const Arguments& arguments, const Inspector& inspector)
    : m_arguments(arguments), m_sources(traces) {
    for (const SourcePtr& source : traces)
        if (!source->isTrace())
            reject("{}: this is no trace; to compare it with one step of a trace, name that with --key or --key-b, "
                   "such as step.3",
                   source->name());
    if (arguments.model || arguments.contract || !arguments.expectations.empty())
        reject("{}: a trace is held to the model that it fed; to hold one step to anything else, name that with --key, "
               "such as step.3",
               traces[0]->name());
    m_first = inspector.judge(traces[0]);
    if (traces.size() > 1)
        m_pair = inspector.compare(m_first, inspector.judge(traces[1]));
}

bool TraceReport::isWrong() const {
    return m_pair ? !m_pair->comparison->divergences.empty() : m_first.trace->outcome() == ReportOutcome::Fault;
}

std::string TraceReport::output() const {
    if (m_pair)
        return m_arguments.outputOf([&] { return traceComparisonJson(m_pair->pair()); },
                                    [&] { return traceComparisonText(m_pair->pair()); });
    return m_arguments.outputOf([&] { return traceJson(*m_first.trace); }, [&] { return traceText(*m_first.trace); });
}

std::string TraceReport::html() const {
    return Inspector::read(m_sources,
                           [&] { return m_pair ? traceComparisonHtml(m_pair->pair()) : traceHtml(*m_first.trace); });
}

} // namespace ti::cli
