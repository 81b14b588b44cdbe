#include "ui/pages/tensor/model/lineup.hpp"

#include "core/base/text.hpp"
#include "core/render/layers.hpp"
#include "core/report/kind_words.hpp"
#include "core/report/verdict.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"

#include <QObject>

namespace ti::ui {

Lineup::Lineup(Wanted wanted) : m_wanted(std::move(wanted)) {
    // A grid with more tiles would be taller than Qt's pixel coordinates allow.
    constexpr Index kMostMembers = 1 << 20;
    const ImageView& view = m_wanted.inspection->view;
    m_members = countingUp(std::min(ofChannels() ? view.channels() : view.items(), kMostMembers));
    if (m_wanted.complete)
        mark();
    if (m_wanted.key != SortKey::Index || m_wanted.descending) {
        std::vector<double> figures;
        for (const Index member : m_members) {
            const double figure = figureOf(member) * (m_wanted.descending ? -1 : 1);
            figures.push_back(std::isnan(figure) ? kInfinity : figure);
        }
        std::ranges::stable_sort(m_members, {}, [&](Index member) { return figures[member]; });
    }
    m_places.resize(m_members.size());
    for (Index place = 0; place < size(); ++place)
        m_places[m_members[place]] = place;
}

void Lineup::mark() {
    const Inspection& inspection = *m_wanted.inspection;
    if (ofChannels())
        return markChannels();
    // A finding that applies to every item is not marked, because it does not single any out.
    for (const Finding& finding : inspection.findings)
        if (finding.isRaised() && std::ssize(finding.items) < size())
            for (const Index item : finding.items)
                m_marks.try_emplace(item, toneOf(finding), qs(shortTitleOf(finding.id)));
}

void Lineup::markChannels() {
    for (const Index channel : m_members)
        if (momentsOf(channel).nonFinite() > 0)
            m_marks[channel] = {Tone::Fault, qs(shortTitleOf(FindingId::NonFinite))};
    for (const Finding& finding : m_wanted.inspection->findings)
        for (const Index channel : finding.channels)
            m_marks.try_emplace(channel, std::max(toneOf(finding), Tone::Suspect), qs(shortTitleOf(finding.id)));
}

bool Lineup::isCutShort() const {
    const ImageView& view = m_wanted.inspection->view;
    return size() < (ofChannels() ? view.channels() : view.items());
}

Moments Lineup::momentsOf(Index member) const {
    const Statistics& statistics = m_wanted.inspection->statistics;
    if (!m_wanted.complete || member >= (ofChannels() ? std::ssize(statistics.channels) : statistics.itemsKept()))
        return {};
    return ofChannels() ? statistics.channels[member] : pooled(statistics.item(member));
}

double Lineup::figureOf(Index member) const {
    const Moments values = momentsOf(member);
    const bool known = values.count > 0;
    switch (m_wanted.key) {
    case SortKey::Outcome: return m_marks.contains(member) ? -static_cast<double>(m_marks.at(member).first) : 0;
    case SortKey::Mean: return known ? values.mean : kNaN;
    case SortKey::Deviation: return known ? values.deviation() : kNaN;
    case SortKey::Minimum: return known ? values.min : kNaN;
    case SortKey::Maximum: return known ? values.max : kNaN;
    default: return static_cast<double>(member);
    }
}

QString Lineup::nameOf(Index member) const {
    const Inspection& inspection = *m_wanted.inspection;
    if (ofChannels())
        return qs(channelName(inspection, member));
    Shape sizes;
    for (const Axis& axis : inspection.view.leading)
        if (axis.size > 1)
            sizes.push_back(axis.size);
    return sizes.size() > 1 ? qs(indexText(unravel(member, sizes))) : QString::number(member);
}

Tiles::Caption Lineup::captionAt(Index place) const {
    const Index member = at(place);
    if (const auto found = m_marks.find(member); found != m_marks.end())
        return {nameOf(member), found->second.second, found->second.first};
    if (const std::string title = itemTitle(*m_wanted.inspection->annotations, member);
        !ofChannels() && !title.empty() && m_wanted.key < SortKey::Mean)
        return {nameOf(member), qs(title), Tone::Neutral, true};
    if (momentsOf(member).count == 0)
        return {nameOf(member)};
    if (m_wanted.key < SortKey::Mean)
        return {nameOf(member), meanAndDeviationText(momentsOf(member))};
    return {nameOf(member),
            QString(kSortKeyNames[static_cast<std::size_t>(m_wanted.key)]) + " " + qs(numberText(figureOf(member), 3))};
}

QString Lineup::readoutAt(Index place) const {
    const Index member = at(place);
    QString text =
        (ofChannels() ? QObject::tr("channel") : qs(itemNounOf(*m_wanted.inspection))) + " " + nameOf(member);
    if (const std::string title = itemTitle(*m_wanted.inspection->annotations, member); !ofChannels() && !title.empty())
        text += "   " + qs(title);
    if (const Moments values = momentsOf(member); values.count > 0)
        text += QObject::tr("   mean %1   from %2 to %3")
                    .arg(meanAndDeviationText(values), qs(numberText(values.min, 4)), qs(numberText(values.max, 4)));
    return m_marks.contains(member) ? text + "   " + m_marks.at(member).second : text;
}

} // namespace ti::ui
