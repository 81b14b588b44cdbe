#include "ui/pages/compare/compare_model.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/render/prediction_image.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"

namespace ti::ui {

namespace {

QString errorLeftBy(const Cause& cause) {
    if (!cause.left)
        return qs(leftText(cause));
    return cause.left->sums.outside == 0 ? QObject::tr("nothing left")
                                         : QObject::tr("%1 left").arg(qs(leftText(cause)));
}

} // namespace

CompareModel::CompareModel(Workspace& workspace) : m_workspace(workspace) {
    constexpr std::chrono::milliseconds kFlickerPeriod(450); // Faster flicker could harm photosensitive users.
    m_flicker.setInterval(kFlickerPeriod);
    connect(&m_flicker, &QTimer::timeout, this, [this] {
        m_flickerShowsA = !m_flickerShowsA;
        if (view() != nullptr)
            emit viewChanged();
    });
    connect(&workspace.navigation, &Navigation::changed, this, &CompareModel::rebind);
    connect(&workspace.navigation, &Navigation::viewChanged, this, &CompareModel::viewChanged);
    connect(&workspace.codeLanguage, &CodeLanguage::changed, this, &CompareModel::resultChanged);
    rebind();
}

void CompareModel::rebind() {
    DocumentPair* documentPair =
        m_workspace.navigation.page() == PageId::Compare ? m_workspace.navigation.documentPair() : nullptr;
    if (documentPair != m_documentPair && m_documentPair)
        m_documentPair->disconnect(this);
    if (std::exchange(m_documentPair, documentPair) != documentPair && documentPair != nullptr) {
        m_gain = 1;
        connect(documentPair, &DocumentPair::resultChanged, this, &CompareModel::resultChanged);
        connect(documentPair, &DocumentPair::viewChanged, this, &CompareModel::viewChanged);
    }
    emit resultChanged();
    emit viewChanged();
}

std::vector<CompareModel::Step> CompareModel::steps() const {
    std::vector<Step> steps;
    for (const Cause& cause : result() != nullptr ? std::span<const Cause>(result()->causes) : std::span<const Cause>())
        steps.push_back({.id = cause.id,
                         .tone = result()->isIntended(cause) ? Tone::Neutral : Tone::Suspect,
                         .title = qs(titleOf(cause)),
                         .message = qs(cause.message),
                         .left = errorLeftBy(cause),
                         .shareLeft = shareLeft(cause, *result()),
                         .undoable = cause.id != CauseId::Layout, // Each side is always drawn in its own layout.
                         .undone = m_documentPair->undone().contains(cause.id)});
    return steps;
}

Advice CompareModel::pipelineCode(const QString& text) const {
    const std::string code = pipelineText(*result(), dialect());
    return {tr("Pipeline"), text, qs(code), qs(languageOfPipeline(*result(), dialect()))};
}

bool CompareModel::mainCodeIsPipeline() const {
    return result()->pipeline && result()->outcome() == Outcome::Clear;
}

Advice CompareModel::mainCode() const {
    const Comparison& comparison = *result();
    const QString language = qs(titleOf(dialect()));
    const QString advice = qs(comparison.action.text);
    if (mainCodeIsPipeline())
        return pipelineCode(advice);
    // Undoing every cause of a tensor made from an image would only give the image back.
    if (comparison.fix && comparison.causes.size() > 1 && !comparison.isFromSource())
        return {tr("Fix"),
                comparison.fix->exact ? tr("This undoes every step, with B as x.")
                                      : tr("This undoes what code can, with B as x."),
                qs(fixText(comparison, dialect())), language};
    return {comparison.differs() ? tr("Fix") : tr("Next step"), advice, qs(comparison.action.pipeline.code(dialect())),
            language};
}

std::optional<Rect> CompareModel::cropToDraw() const {
    using enum CauseId;
    const bool moved = std::ranges::any_of(std::array{Orientation, Resize, Crop, Padding},
                                           [this](CauseId cause) { return m_documentPair->undone().contains(cause); });
    const Rect whole = result()->a->view.bounds();
    const std::optional<Rect> crop = result()->croppedRegionOfA();
    const bool showsOriginalA = !moved && view()->a.view.bounds() == whole;
    if (!showsOriginalA || crop == whole)
        return std::nullopt;
    return crop;
}

std::array<Layers, 2> CompareModel::sides() const {
    const Document* current = m_workspace.navigation.current();
    const ViewState& state = (current != nullptr ? *current : m_documentPair->b()).view();
    const Index item = m_documentPair->position().item;
    if (result()->matches)
        return matchedDetections(*result(), item, state.leastScore);
    std::array images{Layers{view()->a}, Layers{view()->b}};
    // The predictions are for the images as they were given.
    const Predictions* predictions = state.predictionsFor(result());
    if (predictions == nullptr || item != result()->item || !m_documentPair->undone().empty())
        return images;
    for (const auto& [layers, prediction] :
         {std::tie(images[0], predictions->first), std::tie(images[1], predictions->second)})
        if (prediction)
            addPrediction(layers, *prediction, predictions->classNames.get(), state.leastScore);
    return images;
}

Scene CompareModel::sceneOfA() const {
    Scene scene = sceneOf(sheetOf({sides()[0]}), m_documentPair->compared().sources);
    if (const std::optional<Rect> crop = cropToDraw())
        scene.marks.push_back({*crop, Scene::Mark::Look::Region, tr("B's crop")});
    return scene;
}

std::optional<Rendition> CompareModel::difference() const {
    return view()->difference ? std::optional(amplified(*view()->difference, m_gain)) : std::nullopt;
}

std::optional<Scene> CompareModel::secondScene() const {
    const Sources& sources = m_documentPair->compared().sources;
    Scene b = sceneOf(sheetOf({sides()[1]}), sources);
    // Once the crop is undone, B is cut down to that region.
    if (const std::optional<Rect> crop = result()->croppedRegionOfB();
        crop && view()->b.view.bounds() == result()->b->view.bounds())
        b.marks.push_back({*crop, Scene::Mark::Look::Region, tr("A's crop")});
    switch (m_mode) {
    case Mode::Wipe: return wiped(sceneOfA(), b, m_wipe);
    case Mode::Flicker: return wiped(sceneOfA(), b, m_flickerShowsA ? 1 : 0);
    case Mode::Difference:
        return view()->difference ? std::optional(sceneOf(sheetOf({{*difference()}}), sources)) : std::nullopt;
    default: return b;
    }
}

QString CompareModel::caption() const {
    if (result()->matches && m_mode != Mode::Difference)
        return tr("The detections on a blank input. Those that only one side has are orange.");
    const std::vector<Step> all = steps();
    auto undone = std::ranges::count(all, true, &Step::undone);
    // A step without a switch is always undone, but it is counted only once the user has undone another.
    if (undone > 0)
        undone += std::ranges::count(all, false, &Step::undoable);
    const Inspection& b = *result()->b;
    const QString seen =
        showsPlanes(b)
            ? tr("Channel %1 of 0..%2; C shows the next.").arg(view()->b.channels[0]).arg(b.view.channels() - 1)
            : tr("Each as its model sees it.");
    const QString what = m_mode == Mode::Difference ? tr("B - A, in the channel where it is largest.") : seen;
    const QString done = undone > 0 ? tr("%1 undone").arg(qs(counted(undone, "cause"))) : tr("Nothing undone");
    const QString left = view()->errors
                             ? tr("the largest difference here is %1").arg(qs(numberText(view()->errors->largest(), 3)))
                             : tr("the sizes differ");
    return QString("%1 %2; %3.").arg(what, done, left);
}

QString CompareModel::readoutAt(QPointF place) const {
    if (view() == nullptr || !isInsideScene(place) || (result()->matches && m_mode != Mode::Difference))
        return {};
    const auto cellOf = [&](const ImageView& image) {
        return Position{.row = static_cast<Index>(place.y() * static_cast<double>(image.height())),
                        .column = static_cast<Index>(place.x() * static_cast<double>(image.width()))};
    };
    const Rendition& a = view()->a;
    const Rendition& b = view()->b;
    const Position inA = cellOf(a.view);
    const Position inB = cellOf(b.view);
    return textFrom(m_documentPair->compared().sources, [&] {
        QString text = QString("y %1 x %2   A %3   B %4")
                           .arg(inB.row)
                           .arg(inB.column)
                           .arg(valuesAt(a, inA.column, inA.row), valuesAt(b, inB.column, inB.row));
        QStringList differences;
        for (Index c = 0; view()->difference && c < std::min(b.view.channels(), kMostColourChannels); ++c)
            differences << qs(numberText(b.view.at(c, inB.row, inB.column) - a.view.at(c, inB.row, inB.column), 2));
        return differences.isEmpty() ? text : text + "   B-A " + differences.join(", ");
    });
}

void CompareModel::setMode(Mode mode) {
    m_mode = mode;
    if (mode == Mode::Flicker)
        m_flicker.start();
    else
        m_flicker.stop();
    emit viewChanged();
}

void CompareModel::setWipe(double share) {
    m_wipe = share;
    emit viewChanged();
}

void CompareModel::setGain(double gain) {
    m_gain = std::clamp(gain, 1.0, kMostGain);
    setMode(Mode::Difference);
}

void CompareModel::setUndone(CauseId cause, bool undone) const {
    CauseSet causes = m_documentPair->undone();
    if (undone)
        causes.insert(cause);
    else
        causes.erase(cause);
    m_documentPair->setUndone(causes);
}

void CompareModel::undoNext() const {
    for (const Step& step : steps())
        if (step.undoable && !step.undone)
            return setUndone(step.id, true);
}

void CompareModel::undoAllOrNone() const {
    CauseSet all;
    bool anyLeft = false;
    for (const Step& step : steps()) {
        if (step.undoable)
            all.insert(step.id);
        anyLeft = anyLeft || (step.undoable && !step.undone);
    }
    m_documentPair->setUndone(anyLeft ? all : CauseSet{});
}

void CompareModel::step(Index distance) const {
    if (!m_documentPair || !m_documentPair->b().hasImage())
        return;
    const Index items = m_documentPair->b().inspection()->asStored().view.items();
    if (items == 1)
        return stepFeatureMap(distance);
    const auto [item, channel] = m_documentPair->position();
    m_documentPair->goTo({(item + distance + items) % items, channel});
}

void CompareModel::stepFeatureMap(Index distance) const {
    if (result() == nullptr || !showsPlanes(*result()->b))
        return;
    const Index maps = result()->b->view.channels();
    const auto [item, channel] = m_documentPair->position();
    m_documentPair->goTo({item, (channel + distance + maps) % maps});
}

void CompareModel::showNextDifferingItem() const {
    const std::vector<Index> items = result()->before ? result()->before->itemsOutside : std::vector<Index>();
    if (items.empty() || result()->b->view.items() == 1) {
        emit m_workspace.notifications.statusMessage(tr("There is no other entry or item that differs."));
        return;
    }
    const auto [item, channel] = m_documentPair->position();
    const auto next = std::ranges::upper_bound(items, item);
    m_documentPair->goTo({next != items.end() ? *next : items.front(), channel});
}

void CompareModel::showEntry(const DocumentPair::EntryVerdict& entry) const {
    m_documentPair->a().selectEntry(entry.name);
    m_documentPair->b().selectEntry(entry.nameInB);
}

void CompareModel::showNextDiffering() const {
    std::vector<DocumentPair::EntryVerdict> entries = m_documentPair->entries();
    const auto shown = result() == nullptr ? entries.end()
                                           : std::ranges::find(entries, m_documentPair->b().content().entry->name,
                                                               &DocumentPair::EntryVerdict::nameInB);
    if (shown != entries.end())
        std::ranges::rotate(entries, shown + 1);
    const auto next = std::ranges::find_if(entries, &DocumentPair::EntryVerdict::canShowDifference);
    if (next == entries.end())
        showNextDifferingItem();
    else
        showEntry(*next);
}

} // namespace ti::ui
