#include "ui/pages/tensor/model/tensor_model.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/pages/verdict/verdict_model.hpp"

namespace ti::ui {

TensorModel::TensorModel(Workspace& workspace) : m_workspace(workspace) {
    for (const auto signal : {&Navigation::changed, &Navigation::contentChanged})
        connect(&workspace.navigation, signal, this, [this] {
            m_findingsVisited = 0;
            refresh();
        });
    connect(&workspace.navigation, &Navigation::viewChanged, this, &TensorModel::refresh);
    refresh();
}

Document* TensorModel::document() const {
    Document* current = m_workspace.navigation.documentOn(PageId::Tensor);
    return current != nullptr && current->hasImage() ? current : nullptr;
}

void TensorModel::refresh() {
    if (document() == nullptr) {
        m_job.stop();
        m_snapshot.reset();
        emit snapshotChanged();
        return;
    }
    const auto work = [content = document()->content(), view = document()->view(), sources = document()->sources(),
                       earlier = m_snapshot ? m_snapshot->tileOrder : nullptr](const Control&) {
        return Inspector::read(sources, [&] {
            return std::make_shared<const ViewSnapshot>(ViewSnapshot::of(content, view, sources, earlier));
        });
    };
    m_job.start({}, work, [this](const std::shared_ptr<const ViewSnapshot>& snapshot) {
        m_snapshot = snapshot;
        emit snapshotChanged();
    });
}

void TensorModel::change(const std::function<void(ViewState&)>& edit) const {
    if (document() != nullptr)
        document()->changeView(edit);
}

void TensorModel::setMode(PreviewMode mode) const {
    change([mode](ViewState& view) {
        view.preview.mode = mode;
        view.preview.range.reset();
        view.rangePreset.reset();
        view.beforeAndAfter = false;
        if (!view.isDrawn())
            view.arrangement = Arrangement::One;
    });
}

void TensorModel::setBeforeAndAfter(bool on) const {
    change([&](ViewState& view) {
        if (on && !hasFixToShow(*document()->inspection(), view.item)) {
            emit m_workspace.notifications.statusMessage(tr("This image has no fault that can be undone."));
            return;
        }
        view.showBeforeAndAfter(on);
        view.arrangement = Arrangement::One;
    });
}

void TensorModel::setArrangement(Arrangement arrangement) const {
    change([&](ViewState& view) {
        const Inspection& inspection = *document()->inspection();
        if (arrangement == Arrangement::Table && !fitsInTable(inspection)) {
            emit m_workspace.notifications.statusMessage(
                tr("This tensor is too large for a table. Zoom in to see its numbers."));
            return;
        }
        // Leaving the grid of a photo's channels shows the colour photo again.
        if (view.arrangement == Arrangement::Grid && gridShowsChannels(inspection) && !showsPlanes(inspection))
            view.preview.channel.reset();
        view.arrangement = arrangement;
        view.region.reset();
    });
}

void TensorModel::sortBy(SortKey key) const {
    change([key](ViewState& view) {
        view.sortKey = key;
        view.arrangement = Arrangement::Grid;
    });
}

void TensorModel::nextChannel() const {
    change([this](ViewState& view) {
        const Inspection& inspection = *document()->inspection();
        const Index next = view.preview.channel.value_or(showsPlanes(inspection) ? 0 : -1) + 1;
        view.preview.channel = next < inspection.view.channels() ? std::optional(next) : std::nullopt;
    });
}

void TensorModel::step(Index distance) const {
    change([&](ViewState& view) {
        const Inspection& inspection = *document()->inspection();
        const bool inGrid = view.arrangement == Arrangement::Grid;
        const bool inChannelGrid = inGrid && gridShowsChannels(inspection);
        const bool isOneSetOfMaps = inspection.view.items() == 1 && showsPlanes(inspection);
        const bool throughChannels = inChannelGrid || isOneSetOfMaps;
        const Index count = throughChannels ? inspection.view.channels() : inspection.view.items();
        const Index channel = view.preview.channel.value_or(inGrid ? -1 : 0); // A grid starts with no tile selected.
        const Index from = throughChannels ? channel : view.item;
        const TileOrder* tileOrder = m_snapshot ? m_snapshot->tileOrder.get() : nullptr;
        const bool sorted =
            tileOrder != nullptr && tileOrder->ofChannels() == throughChannels && tileOrder->size() == count;
        const Index fromPlace = sorted && from >= 0 ? tileOrder->placeOf(from) : from;
        const Index place = (fromPlace + distance + 2 * count) % count;
        const Index to = sorted ? tileOrder->at(place) : place;
        view.highlight.reset();
        if (throughChannels)
            view.preview.channel = to;
        else
            view.item = to;
    });
}

void TensorModel::pick(Index place, bool open) const {
    if (!m_snapshot)
        return;
    change([&](ViewState& view) {
        if (m_snapshot->tileOrder->ofChannels())
            view.preview.channel = m_snapshot->tileOrder->at(place);
        else
            view.item = m_snapshot->tileOrder->at(place);
        view.highlight.reset();
        if (open)
            view.arrangement = Arrangement::One;
    });
}

void TensorModel::showNextFinding() {
    if (document() == nullptr || !document()->content().complete)
        return;
    const std::shared_ptr<const Inspection> inspection = document()->content().inspection;
    std::vector<const Finding*> places;
    for (const Finding& finding : inspection->findings)
        if ((finding.isRaised() && !finding.isMismatch()) || finding.region)
            places.push_back(&finding);
    if (places.empty()) {
        emit m_workspace.notifications.statusMessage(tr("There is no finding to go to."));
        return;
    }
    const Finding& finding = *places[m_findingsVisited++ % places.size()];
    showFinding(*document(), finding);
    emit m_workspace.notifications.statusMessage(qs(verdictOf(finding, *inspection).title) + ".");
}

} // namespace ti::ui
