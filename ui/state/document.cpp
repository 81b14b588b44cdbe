#include "ui/state/document.hpp"

#include "core/base/error.hpp"
#include "ui/jobs/job_tracker.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <thread>

namespace ti::ui {
namespace {

/// Files up to this size are copied, which takes about 30 ms, so that the last good view survives an overwrite.
constexpr Index kCopyUpTo = 64 << 20;
/// Larger tensors take over 10 ms to scan, so a first image is drawn from a sample of their values.
constexpr Index kQuickInspectionAbove = 4 << 20;
/// Saving a file takes several writes, so a reload waits this long for the next one.
constexpr std::chrono::milliseconds kReloadDelay(120);

/// This is often enough that nobody acts on an outdated verdict, and rare enough to cost nothing.
constexpr std::chrono::seconds kPollEvery(2);

using Content = Document::Content;

Content opened(const Origin& origin, const Document::Request& request, const Inspector& inspector) {
    const OpenOptions options{request.dump, request.shapeHint, kCopyUpTo};
    const Path path = pathOfQs(origin.path);
    Content content;
    content.stamp = FileStamp::of(path);
    content.source = origin.bytes ? inspector.open(*origin.bytes, origin.name.toStdString(), options)
                                  : inspector.open(path, options);
    return content;
}

Content loaded(Content content, const Document::Request& request, const Inspector& inspector) {
    content.sample = inspector.load(content.source, request.key);
    content.entry = &content.sample->main();
    content.tensor = std::make_shared<const Tensor>(content.sample->tensor(*content.entry));
    return content;
}

InspectOptions optionsFor(const Content& content, const Document::Request& request) {
    InspectOptions options = request.options;
    options.choices = options.choices.fittedTo(*content.tensor);
    options.reach = content.entry == &content.source->choose() ? Reach::Sample : Reach::Entry;
    return options;
}

Content with(Content content, const InspectedSample& inspected) {
    static_cast<InspectedSample&>(content) = inspected;
    return content;
}

Content inspected(const Content& content, const Document::Request& request, const Inspector& inspector) {
    return with(content, inspector.inspect(content.sample, optionsFor(content, request)));
}

} // namespace

Document::Document(Origin origin, Request request, QObject* parent)
    : QObject(parent), m_origin(std::move(origin)), m_request(std::move(request)) {

    connect(&m_outcomes, &EntryOutcomes::changed, this, &Document::tonesChanged);
    connect(&JobTracker::instance(), &JobTracker::changed, this, &Document::resumeUnlessDrawing);
    m_reloadTimer.setSingleShot(true);
    m_reloadTimer.setInterval(kReloadDelay);
    // A reload waits for running work. If it cancelled that work, a file that keeps changing would never be shown.
    connect(&m_reloadTimer, &QTimer::timeout, this,
            [this] { busy() ? m_reloadTimer.start() : update(FirstStep::Reload); });
    connect(&m_pollTimer, &QTimer::timeout, this, &Document::poll);
    if (!m_origin.bytes)
        m_pollTimer.start(kPollEvery);
    update(FirstStep::Open);
}

Sources Document::sources() const {
    Sources sources{m_content.source};
    if (m_view.labels)
        sources.push_back(m_view.labels->sample->sharedSource());
    return sources;
}

Tone Document::toneOf(const Entry* entry) const {
    if (!m_content.source)
        return Tone::Neutral;
    const Tone tone = entry != nullptr ? m_outcomes.of(*entry) : m_outcomes.worst();
    if (entry == nullptr && m_content.check && m_content.check->status() != CheckResult::Status::Pass)
        return Tone::Fault;
    return m_staleness.isEmpty() ? tone : std::max(tone, Tone::Suspect);
}

void Document::changeView(const std::function<void(ViewState&)>& change) {
    change(m_view);
    m_viewIsUntouched = false;
    if (inspection() != nullptr)
        m_view.fitTo(*inspection());
    emit viewChanged();
}

void Document::showPredictions(std::shared_ptr<const ShownPredictions> predictions) {
    m_view.predictions = std::move(predictions);
    emit viewChanged();
}

void Document::changeChoices(const std::function<void(Choices&)>& change) {
    changeOptions([&](InspectOptions& options) { change(options.choices); });
}

void Document::changeOptions(const std::function<void(InspectOptions&)>& change) {
    change(m_request.options);
    // The channel order changes no statistic, so the image is redrawn before the tensor is inspected again.
    const ChannelOrder order = m_request.options.choices.order;
    const bool hasColours = hasImage() && inspection()->meaning.hasColours;
    if (hasColours && order != ChannelOrder::Unknown && order != inspection()->choices.order) {
        m_view.preview.order = order;
        emit viewChanged();
        if (JobTracker::instance().drawing() && !m_job.running()) {
            m_firstStep = FirstStep::Inspect;
            m_afterFrame = [this] { update(FirstStep::Inspect); };
            return;
        }
    }
    update(FirstStep::Inspect);
}

void Document::selectEntry(const std::string& key) {
    m_request.key = key;
    // The kind and axes that were chosen for one entry do not apply to the next.
    m_request.options.choices.kind.reset();
    m_request.options.choices.axes.reset();
    update(FirstStep::Load);
}

void Document::setDump(const DumpSpec& dump) {
    m_request.dump = dump;
    update(FirstStep::Open);
}

void Document::setContract(std::shared_ptr<const Contract> contract) {
    m_lastGoodRequest.options.contract = m_request.options.contract = std::move(contract);
    update(FirstStep::Inspect);
}

void Document::setModel(ModelPtr model) {
    m_lastGoodRequest.options.model = m_request.options.model = std::move(model);
    update(FirstStep::Inspect);
}

void Document::useShapeHint(const Tensor& shapeHint) {
    m_request.shapeHint = ShapeHint{shapeHint.dtype(), shapeHint.shape};
    update(FirstStep::Open);
}

void Document::replaceBytes(const Bytes& bytes) {
    m_origin.bytes = bytes;
    m_request.key.reset();
    update(FirstStep::Open);
}

void Document::reload() {
    update(FirstStep::Open);
}

void Document::noticeChange() {
    if (!m_reloadTimer.isActive())
        m_reloadTimer.start();
}

/// The file watcher misses writes through a memory map, such as NumPy's, and writes from another machine.
void Document::poll() {
    if (!m_content.source || busy() || m_pollJob.running())
        return;
    m_pollJob.start(
        {}, [path = pathOfQs(m_origin.path)](const Control&) { return FileStamp::of(path); },
        [this](const FileStamp& stamp) {
            if (std::exchange(m_polledStamp, stamp) != stamp && stamp != m_content.stamp)
                noticeChange();
        });
}

void Document::update(FirstStep firstStep) {
    // If this replaces a running update, it must also do the earlier steps that the other one had to do.
    const bool replaces = busy();
    m_afterFrame = nullptr;
    if (replaces)
        m_firstStep = std::max(firstStep, std::min(m_firstStep, FirstStep::Open));
    else
        m_firstStep = m_content.source ? firstStep : FirstStep::Open;
    const bool reloading = m_firstStep == FirstStep::Reload;
    const auto work = [origin = m_origin, request = m_request, content = m_content, firstStep = m_firstStep,
                       fresh = m_staleness.isEmpty()](const Control& control) {
        const Path path = pathOfQs(origin.path);
        if (firstStep == FirstStep::Reload && fresh && FileStamp::of(path) == content.stamp)
            return content;
        const Inspector inspector(control);
        Content next = firstStep >= FirstStep::Open ? opened(origin, request, inspector) : content;
        // A dump has no header to show that it is complete, so wait and see whether it still changes.
        if (firstStep == FirstStep::Reload && next.source->isDump()) {
            std::this_thread::sleep_for(2 * kReloadDelay);
            if (FileStamp::of(path) != next.stamp)
                reject("{}: it is still being written", next.source->name());
        }
        if (firstStep >= FirstStep::Load)
            next = loaded(next, request, inspector);
        if (firstStep == FirstStep::Reload || next.tensor->size() <= kQuickInspectionAbove)
            return inspected(next, request, inspector);
        return with(next, Inspector::inspectQuickly(next.sample, optionsFor(next, request)));
    };
    m_job.start((reloading ? tr("Reloading %1") : tr("Reading %1")).arg(m_origin.name), work,
                [this](const Content& content) {
                    if (content.inspection == m_content.inspection)
                        return emit foundUnchanged();
                    if (content.source != m_content.source && !std::exchange(m_staleness, {}).isEmpty())
                        emit recovered();
                    if (!content.complete)
                        inspectFully(content);
                    accept(content);
                    resumeUnlessDrawing();
                });
}

void Document::resumeUnlessDrawing() {
    if (m_afterFrame && !JobTracker::instance().drawing())
        std::exchange(m_afterFrame, {})();
}

void Document::inspectFully(const Content& loaded) {
    m_firstStep = FirstStep::Inspect;
    // The scan appears in the status bar at once and can be cancelled, but starts only after the first image is drawn.
    m_job.prepare(
        tr("Scanning %1").arg(m_origin.name),
        [loaded, request = m_request](const Control& control) {
            return inspected(loaded, request, Inspector(control));
        },
        [this](const Content& content) { accept(content); });
    m_afterFrame = [this] { m_job.release(); };
}

void Document::accept(const Content& content) {
    const bool otherTensor = m_content.entry != nullptr && (m_content.entry->name != content.entry->name ||
                                                            m_content.tensor->rank() != content.tensor->rank());
    // The view is reset for another kind or other axes, because each has its own arrangement and starting slice.
    const bool otherKind =
        m_content.inspection && (m_content.inspection->choices.kind != content.inspection->choices.kind ||
                                 m_content.inspection->choices.axes != content.inspection->choices.axes);
    const ViewState earlier = m_view;
    m_viewIsUntouched = m_viewIsUntouched || otherTensor;
    if (content.source != m_content.source) // The highlight referred to the previous version of the file.
        m_view.highlight.reset();
    m_content = content;
    m_lastGoodRequest = m_request;
    if (m_viewIsUntouched || otherKind)
        m_view = ViewState::opening(content, earlier);
    if (otherKind && !m_viewIsUntouched && content.inspection->meaning.is(Kind::Volume)) {
        m_view.preview.range = earlier.preview.range;
        m_view.rangePreset = earlier.rangePreset;
    }
    m_view.preview.order = ChannelOrder::Unknown;
    m_view.fitTo(*content.inspection);
    m_outcomes.take(content);
    emit contentChanged();
}

void Document::fail(const QString& cause) {
    m_afterFrame = nullptr;
    const bool reloading = m_firstStep == FirstStep::Reload;
    if (m_content.source)
        m_request = m_lastGoodRequest;
    if (reloading)
        m_staleness = cause.isEmpty() ? tr("The reload was cancelled.") : cause;
    if (m_content.source)
        emit contentChanged();
    if (!reloading)
        emit failed(cause);
}

} // namespace ti::ui
