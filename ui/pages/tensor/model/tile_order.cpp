#include "ui/pages/tensor/model/tile_order.hpp"

#include "core/base/number_text.hpp"
#include "core/render/layers.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/verdict.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"

#include <QObject>

namespace ti::ui {

TileOrder::TileOrder(Options options) : m_options(std::move(options)) {
    // A grid with more tiles would be taller than Qt's pixel coordinates allow.
    constexpr Index kMostTiles = 1 << 20;
    const ImageView& view = m_options.inspection->view;
    m_indices = countingUp(std::min(ofChannels() ? view.channels() : view.items(), kMostTiles));
    if (m_options.complete)
        markFindings();
    if (m_options.key != SortKey::Index || m_options.descending) {
        std::vector<double> sortValues;
        for (const Index index : m_indices) {
            const double sortValue = sortValueOf(index) * (m_options.descending ? -1 : 1);
            sortValues.push_back(std::isnan(sortValue) ? kInfinity : sortValue);
        }
        std::ranges::stable_sort(m_indices, {}, [&](Index index) { return sortValues[index]; });
    }
    m_places.resize(m_indices.size());
    for (Index place = 0; place < size(); ++place)
        m_places[m_indices[place]] = place;
}

void TileOrder::markFindings() {
    const Inspection& inspection = *m_options.inspection;
    if (ofChannels())
        return markChannels();
    // A finding that applies to every item is not marked, because it does not single any out.
    for (const Finding& finding : inspection.findings)
        if (finding.isRaised() && std::ssize(finding.items) < size())
            for (const Index item : finding.items)
                m_marks.try_emplace(item, toneOf(finding), qs(shortTitleOf(finding.id)));
}

void TileOrder::markChannels() {
    for (const Index channel : m_indices)
        if (momentsOf(channel).nonFinite() > 0)
            m_marks[channel] = {Tone::Fault, qs(shortTitleOf(FindingId::NonFinite))};
    for (const Finding& finding : m_options.inspection->findings)
        for (const Index channel : finding.channels)
            m_marks.try_emplace(channel, std::max(toneOf(finding), Tone::Suspect), qs(shortTitleOf(finding.id)));
}

bool TileOrder::isCutShort() const {
    const ImageView& view = m_options.inspection->view;
    return size() < (ofChannels() ? view.channels() : view.items());
}

Moments TileOrder::momentsOf(Index index) const {
    const Statistics& statistics = m_options.inspection->statistics;
    if (!m_options.complete || index >= (ofChannels() ? std::ssize(statistics.channels) : statistics.itemsKept()))
        return {};
    return ofChannels() ? statistics.channels[index] : pooled(statistics.item(index));
}

double TileOrder::sortValueOf(Index index) const {
    const Moments values = momentsOf(index);
    const bool known = values.count > 0;
    switch (m_options.key) {
    case SortKey::Outcome: return m_marks.contains(index) ? -static_cast<double>(m_marks.at(index).first) : 0;
    case SortKey::Mean: return known ? values.mean : kNaN;
    case SortKey::Deviation: return known ? values.deviation() : kNaN;
    case SortKey::Minimum: return known ? values.min : kNaN;
    case SortKey::Maximum: return known ? values.max : kNaN;
    default: return static_cast<double>(index);
    }
}

QString TileOrder::nameOf(Index index) const {
    const Inspection& inspection = *m_options.inspection;
    if (ofChannels())
        return qs(channelName(inspection, index));
    Shape sizes;
    for (const Axis& axis : inspection.view.leading)
        if (axis.size > 1)
            sizes.push_back(axis.size);
    return sizes.size() > 1 ? qs(indexText(unravel(index, sizes))) : QString::number(index);
}

Tiles::Caption TileOrder::captionAt(Index place) const {
    const Index index = at(place);
    if (const auto found = m_marks.find(index); found != m_marks.end())
        return {nameOf(index), found->second.second, found->second.first};
    if (const std::string title = itemTitle(*m_options.inspection->annotations, index);
        !ofChannels() && !title.empty() && m_options.key < SortKey::Mean)
        return {nameOf(index), qs(title), Tone::Neutral, true};
    if (momentsOf(index).count == 0)
        return {nameOf(index)};
    if (m_options.key < SortKey::Mean)
        return {nameOf(index), meanAndDeviationText(momentsOf(index))};
    return {nameOf(index), QString(kSortKeyNames[static_cast<std::size_t>(m_options.key)]) + " " +
                               qs(numberText(sortValueOf(index), 3))};
}

QString TileOrder::readoutAt(Index place) const {
    const Index index = at(place);
    QString text =
        (ofChannels() ? QObject::tr("channel") : qs(itemNounOf(*m_options.inspection))) + " " + nameOf(index);
    if (const std::string title = itemTitle(*m_options.inspection->annotations, index); !ofChannels() && !title.empty())
        text += "   " + qs(title);
    if (const Moments values = momentsOf(index); values.count > 0)
        text += QObject::tr("   mean %1   from %2 to %3")
                    .arg(meanAndDeviationText(values), qs(numberText(values.min, 4)), qs(numberText(values.max, 4)));
    return m_marks.contains(index) ? text + "   " + m_marks.at(index).second : text;
}

} // namespace ti::ui
