#include "ui/pages/trace/trace_model.hpp"

#include "core/base/strings.hpp"
#include "core/render/difference.hpp"
#include "core/render/step_image.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/state/opening.hpp"

#include <QPainter>

namespace ti::ui {
namespace {

/// The image's shape changes from step to step, so each thumbnail is centred in a frame of fixed size.
QImage framedThumbnailOf(const Trace& trace, const Step& step, QSize box) {
    const std::optional<Layers> layers = layersOf(trace, step);
    if (!layers)
        return {};
    const QImage image = thumbnailOf(*layers, box);
    QImage frame(box, QImage::Format_ARGB32_Premultiplied);
    frame.fill(Qt::transparent);
    QRect area({}, image.size().scaled(box, Qt::KeepAspectRatio));
    area.moveCenter(frame.rect().center());
    QPainter(&frame).drawImage(area, image);
    return frame;
}

QString whyNothingIsShown(const Trace& trace, const Step& step) {
    if (step.content == StepContent::Nothing || step.values)
        return qs(capitalized(effectText(trace, step)) + ". There is no image to show.");
    return QObject::tr("The trace reached its memory limit, so these values were not recorded.");
}

TraceModel::Side sideOf(const Trace& trace, const Step& step, const Sources& sources, const QString& title) {
    const std::optional<Layers> layers = layersOf(trace, step);
    if (!layers)
        return {std::nullopt, whyNothingIsShown(trace, step), title};
    return {sceneOf(sheetOf({*layers}), sources), {}, title};
}

Index placeOf(Index number, const std::vector<Index>& steps) {
    return std::ranges::find(steps, number) - steps.begin();
}

} // namespace

TraceModel::TraceModel(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace.traces, &OpenTraces::changed, this, &TraceModel::rebind);
    rebind();
}

void TraceModel::rebind() {
    const OpenTraces& traces = m_workspace.traces;
    const bool isOne = traces.reference() == nullptr && traces.current() != nullptr;
    const std::shared_ptr<const Trace> trace = isOne ? traces.current()->traced.trace : nullptr;
    const auto comparisonIn = [](const std::optional<ComparedTraces>& compared) {
        return compared ? compared->comparison : nullptr;
    };
    if (trace == m_trace && comparisonIn(m_compared) == comparisonIn(traces.compared()))
        return;
    m_trace = trace;
    m_compared = traces.compared();
    m_strips.clear();
    if (const std::optional<Index> main = trace ? trace->mainStep() : std::nullopt)
        return showStep(*main);
    if (m_compared) {
        const TraceComparison& comparison = *m_compared->comparison;
        m_strips = {{m_compared->a, comparison.pathOfA, std::ssize(comparison.pathOfA) - 1},
                    {m_compared->b, comparison.pathOfB, std::ssize(comparison.pathOfB) - 1}};
        if (m_mode == Mode::Difference)
            m_mode = Mode::BeforeAndAfter;
    }
    emit stripsChanged();
    showDivergence(0);
}

TraceModel::StepPlots TraceModel::plotsOf(const Trace& trace, const Step& step, const Control& control) {
    StepPlots plots;
    if (const InspectionPtr& shown = trace.steps[step.overlay.image.value_or(step.number)].anyInspection())
        plots.lanes = lanesOf(*shown, distributionOf(*shown, {}, control));
    if (!step.change)
        return plots;
    plots.isLinedUp = step.change->a->view.bounds() != step.change->b->view.bounds();
    const CauseSet undone =
        plots.isLinedUp ? CauseSet{CauseId::Orientation, CauseId::Resize, CauseId::Crop, CauseId::Padding} : CauseSet{};
    plots.difference = pairViewOf(*step.change, undone, 0).difference;
    return plots;
}

void TraceModel::takeChoice() {
    m_plots.difference.reset();
    if (m_strips.empty()) {
        m_job.stop();
        m_plots = {};
    } else {
        const auto work = [strip = m_strips.back()](const Control& control) {
            return Inspector::read({strip.traced.source},
                                   [&] { return plotsOf(*strip.traced.trace, strip.step(), control); });
        };
        m_job.start({}, work, [this](const StepPlots& plots) {
            m_plots = plots;
            emit lanesChanged();
            emit viewChanged();
        });
    }
    emit choiceChanged();
    emit viewChanged();
}

const Divergence* TraceModel::divergence() const {
    if (!isPair() || m_divergence >= m_compared.value().comparison->divergences.size())
        return nullptr;
    return &m_compared.value().comparison->divergences[m_divergence];
}

Sources TraceModel::sources() const {
    return {m_strips.front().traced.source, m_strips.back().traced.source};
}

Tiles TraceModel::tilesOf(std::size_t strip) const {
    const Strip& shown = m_strips[strip];
    std::set<Index> compared;
    if (m_compared)
        for (const Divergence& one : m_compared->comparison->divergences)
            compared.insert(strip == 0 ? one.stepOfA : one.stepOfB);
    const auto draw = [shown](Index tile, QSize box) {
        return Inspector::read({shown.traced.source}, [&] {
            return framedThumbnailOf(*shown.traced.trace, shown.traced.trace->steps[shown.steps[tile]], box);
        });
    };
    const auto caption = [shown, compared](Index tile) {
        const Step& step = shown.traced.trace->steps[shown.steps[tile]];
        const Tone unblamed = compared.contains(shown.steps[tile]) ? Tone::Suspect : Tone::Neutral;
        const std::vector<Finding> findings = shown.traced.trace->findingsAt(step);
        return Tiles::Caption{.name = QString::number(step.place().line),
                              .text = qs(captionOf(*shown.traced.trace, step)),
                              .tone = findings.empty() ? unblamed : toneOf(findings.front()),
                              .isWords = true,
                              .secondLine = qs(formText(step))};
    };
    // Tiles are wide enough for the longest dtype and shape, and at least for "f32 1×3×224×224". The strips of a
    // comparison are shorter, so they need a larger aspect ratio.
    constexpr qsizetype kFewestLetters = 16;
    constexpr double kAspectOfLetter = 0.1;
    constexpr double kAspectOfLetterInPair = 0.15;
    qsizetype letters = kFewestLetters;
    for (const Index number : shown.steps)
        letters = std::max(letters, qs(formText(shown.traced.trace->steps[number])).size());
    const double aspect = static_cast<double>(letters) * (isPair() ? kAspectOfLetterInPair : kAspectOfLetter);
    return {
        .count = std::ssize(shown.steps), .aspect = aspect, .draw = draw, .caption = caption, .hasSecondLine = true};
}

const Step* TraceModel::leftStep() const {
    const Strip& first = m_strips.front();
    if (isPair())
        return &first.step();
    const std::optional<Index> before = first.step().isTable() ? first.step().from : first.step().before;
    return before ? &first.traced.trace->steps[*before] : nullptr;
}

TraceModel::Side TraceModel::left() const {
    const Step* step = leftStep();
    if (step == nullptr)
        return {};
    const QString place = qs(briefSubjectOf(m_strips.front().step()));
    return sideOf(*m_strips.front().traced.trace, *step, sources(),
                  isPair() ? tr("A, after %1").arg(place) : tr("Before %1").arg(place));
}

TraceModel::Side TraceModel::right() const {
    const Step& step = m_strips.back().step();
    QString title = (isPair() ? tr("B, after %1") : tr("After %1")).arg(qs(briefSubjectOf(step)));
    if (step.isFed() && !isPair())
        title =
            step.role == StepRole::Model ? tr("As %1 gets it").arg(qs(step.name)) : tr("As its first layer gets it");
    if (step.role == StepRole::Output)
        title = tr("What %1 returns").arg(qs(step.name));
    if (step.role == StepRole::Loss)
        title = tr("The prediction that %1 is given").arg(qs(step.name));
    Side after = sideOf(*m_strips.back().traced.trace, step, sources(), title);
    const Side before = left();
    if (m_mode == Mode::BeforeAndAfter || !before.scene || !after.scene)
        return after;
    if (m_mode == Mode::Wipe)
        return {wiped(*before.scene, *after.scene, m_wipe),
                {},
                (isPair() ? tr("%1. %2.") : tr("A: %1. B: %2.")).arg(before.title, after.title)};
    if (!m_plots.difference)
        return {std::nullopt, m_job.running() ? QString() : tr("The two cannot be lined up."), {}};
    return {sceneOf(sheetOf({{*m_plots.difference}}), sources()),
            {},
            m_plots.isLinedUp ? tr("After minus before, with the same resize and crop applied")
                              : tr("After minus before, in the channel where that is largest")};
}

QString TraceModel::readoutAt(QPointF place) const {
    if (m_strips.empty() || !isInsideScene(place))
        return {};
    const auto valuesOf = [&](const Step* step, const QString& name) {
        if (step == nullptr || !step->inspection)
            return QString();
        const Rendition stored = renditionOf(*step->inspection, 0, {PreviewMode::AsStored});
        const auto x = static_cast<Index>(place.x() * static_cast<double>(stored.view.width()));
        const auto y = static_cast<Index>(place.y() * static_cast<double>(stored.view.height()));
        return QString("%1, y %2 x %3:  %4     ").arg(name).arg(y).arg(x).arg(valuesAt(stored, x, y));
    };
    return textFrom(sources(), [&] {
        const QString left = valuesOf(leftStep(), isPair() ? "A" : tr("before"));
        const QString right = valuesOf(&m_strips.back().step(), isPair() ? "B" : tr("after"));
        return (left + right).trimmed();
    });
}

void TraceModel::choose(std::size_t strip, Index place) {
    m_strips[strip].chosen = place;
    takeChoice();
}

void TraceModel::step(Index distance) {
    for (Strip& strip : m_strips)
        strip.chosen = std::clamp<Index>(strip.chosen + distance, 0, std::ssize(strip.steps) - 1);
    takeChoice();
}

void TraceModel::showStep(Index number) {
    // A new run may have replaced the trace since the step was requested.
    if (!m_trace || number >= std::ssize(m_trace->steps))
        return;
    const std::vector<Index> steps = m_trace->stepsOf(m_trace->steps[number].pass);
    const bool isOtherPass = m_strips.empty() || m_strips[0].steps != steps;
    m_strips = {{m_workspace.traces.current()->traced, steps, placeOf(number, steps)}};
    if (isOtherPass)
        emit stripsChanged();
    takeChoice();
}

void TraceModel::showPass(Index pass) {
    if (!m_trace || pass >= m_trace->passes)
        return;
    const std::vector<Index> steps = m_trace->stepsOf(pass);
    const Step& chosen = m_strips[0].step();
    // Staying on the same source line shows what that line does to another image.
    const auto merit = [&](Index number) {
        const Step& step = m_trace->steps[number];
        return std::tuple(step.site.isAt(chosen.site) && step.name == chosen.name, !m_trace->findingsAt(step).empty(),
                          number);
    };
    showStep(std::ranges::max(steps, {}, merit));
}

void TraceModel::stepPass(Index distance) {
    showPass((m_strips[0].step().pass + distance + m_trace->passes) % m_trace->passes);
}

void TraceModel::showDivergence(std::size_t number) {
    m_divergence = number;
    if (const Divergence* shown = divergence()) {
        m_strips[0].chosen = placeOf(shown->stepOfA, m_strips[0].steps);
        m_strips[1].chosen = placeOf(shown->stepOfB, m_strips[1].steps);
    }
    takeChoice();
}

void TraceModel::showNextProblem() {
    if (divergence() != nullptr)
        return showDivergence((m_divergence + 1) % m_compared.value().comparison->divergences.size());
    const Index count = m_trace ? std::ssize(m_trace->steps) : 0;
    for (Index ahead = 1; ahead <= count; ++ahead)
        if (const Index number = (m_strips[0].number() + ahead) % count;
            !m_trace->findingsAt(m_trace->steps[number]).empty())
            return showStep(number);
    emit m_workspace.notifications.statusMessage(isPair() ? tr("No difference was found.") : tr("No step goes wrong."));
}

void TraceModel::openStepAsTensor() const {
    const Strip& strip = m_strips.back();
    const Step& step = strip.step();
    if (!step.values) {
        emit m_workspace.notifications.statusMessage(whyNothingIsShown(*strip.traced.trace, step));
        return;
    }
    const Origin origin{tr("%1, after %2").arg(qs(strip.traced.trace->recording.name), qs(briefSubjectOf(step))),
                        {},
                        strip.traced.source->file().bytes()};
    openTraceStep(m_workspace, origin,
                  {.key = Recording::keyOf(strip.number()), .options = {.choices = {.order = step.provenance.order}}});
}

void TraceModel::setMode(Mode mode) {
    m_mode = mode;
    emit viewChanged();
}

void TraceModel::setWipe(double share) {
    m_wipe = share;
    emit viewChanged();
}

} // namespace ti::ui
