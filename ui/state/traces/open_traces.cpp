#include "ui/state/traces/open_traces.hpp"

#include "ui/jobs/qt_path.hpp"
#include "ui/state/traces/script_run.hpp"

namespace ti::ui {

std::optional<Launch> OpenTrace::launch() const {
    std::optional<Launch> recorded = traced.trace->recording.launch;
    if (!recorded || !recorded->isRedacted)
        return recorded;
    if (arguments.empty())
        return std::nullopt;
    recorded->arguments.clear();
    for (const QString& argument : arguments)
        recorded->arguments.push_back(argument.toStdString());
    return recorded;
}

OpenTrace& OpenTraces::open(const Origin& origin, bool isTrusted, const QStringList& arguments) {
    const auto known = std::ranges::find_if(
        m_all, [&](const auto& one) { return one->origin.path == origin.path && one->origin.name == origin.name; });
    OpenTrace& trace = known != m_all.end() ? **known : *m_all.emplace_back(std::make_unique<OpenTrace>());
    trace.origin = origin;
    trace.isTrusted = isTrusted;
    trace.arguments = arguments;
    trace.job = std::make_unique<Job>(Job::Pool::General, [this, &trace](const QString& cause) {
        emit failed(cause);
        if (trace.traced.trace)
            return;
        trace.job.release()->deleteLater(); // The job is deleted later, because it is running this handler.
        close(trace);
    });
    const auto work = [origin, ignored = trace.ignored](const Control& control) {
        // The file is copied, so that the script's next run can overwrite it while this trace is open.
        constexpr Index kCopiedTrace = Index{1} << 30;
        const Inspector reader(control.silent());
        return Inspector(control).judge(origin.bytes ? reader.open(*origin.bytes, origin.name.toStdString())
                                                     : reader.open(pathOfQs(origin.path), {.copyUpTo = kCopiedTrace}),
                                        ignored);
    };
    trace.job->start(tr("Analysing %1").arg(origin.name), work, [this, &trace](const Traced& traced) {
        take(trace, traced);
        if (!trace.origin.path.isEmpty())
            emit opened(trace.origin.path);
    });
    return trace;
}

void OpenTraces::runAgain() {
    OpenTrace& trace = *m_current;
    const std::optional<Launch> command = trace.launch();
    if (!command) {
        emit failed(tr("This script cannot be run from here, because its trace leaves out a secret argument. Run it "
                       "again from your terminal."));
        return;
    }
    trace.isTrusted = true;
    const Recording& recording = trace.traced.trace->recording;
    const auto work = [launch = *command, name = trace.origin.name, ignored = trace.ignored](const Control& control) {
        const Inspector inspector(control);
        return inspector.judge(inspector.open(traceOfNewRun(launch, control), name.toStdString()), ignored);
    };
    const QString script = QString::fromStdString(recording.name);
    trace.job->start(tr("Running %1").arg(script), work, [this, &trace, script](const Traced& traced) {
        take(trace, traced);
        emit ranAgain(script);
    });
}

void OpenTraces::setIgnored(const IgnoredIds& ignored) {
    OpenTrace& trace = *m_current;
    trace.ignored = ignored;
    const auto work = [source = trace.traced.source, ignored](const Control& control) {
        return Inspector(control).judge(source, ignored);
    };
    trace.job->start(tr("Analysing %1").arg(trace.origin.name), work,
                     [this, &trace](const Traced& traced) { take(trace, traced); });
}

void OpenTraces::take(OpenTrace& trace, const Traced& traced) {
    if (const Traced earlier = std::exchange(trace.traced, traced); earlier.source && earlier.source != traced.source)
        emit superseded(earlier.source->file().bytes());
    if (&trace == m_current || &trace == m_reference)
        startComparison();
    emit changed();
}

void OpenTraces::show(OpenTrace* reference, OpenTrace* current) {
    m_reference = reference == current ? nullptr : reference;
    m_current = current;
    startComparison();
    emit changed();
}

void OpenTraces::startComparison() {
    m_compared.reset();
    m_compareJob.stop();
    if (m_reference == nullptr || !m_reference->traced.trace || trace() == nullptr)
        return;
    m_compareJob.start(
        tr("Comparing the traces"),
        [a = m_reference->traced, b = m_current->traced](const Control& control) {
            return Inspector(control).compare(a, b);
        },
        [this](const ComparedTraces& compared) {
            m_compared = compared;
            emit changed();
        });
}

void OpenTraces::close(const OpenTrace& trace) {
    OpenTrace* const reference = m_reference == &trace || m_current == &trace ? nullptr : m_reference;
    OpenTrace* current = m_current == &trace ? m_reference : m_current;
    std::erase_if(m_all, [&](const auto& one) { return one.get() == &trace; });
    if (current == nullptr && !m_all.empty())
        current = m_all.back().get();
    show(reference, current);
}

void OpenTraces::closeAll() {
    m_all.clear();
    show(nullptr, nullptr);
}

} // namespace ti::ui
