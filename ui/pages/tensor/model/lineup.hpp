#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/view_state.hpp"

#include <map>

namespace ti::ui {

/// The items of a batch, or the channels of one item, in the order in which they are shown.
class Lineup {
public:
    struct Wanted {
        std::shared_ptr<const Inspection> inspection;
        bool complete = false; ///< Otherwise there are no figures yet.
        bool ofChannels = false;
        SortKey key = SortKey::Index;
        bool descending = false;

        bool operator==(const Wanted&) const = default;
    };

    /// Sorts, so it belongs on a worker.
    explicit Lineup(Wanted wanted);

    [[nodiscard]] const Wanted& wanted() const { return m_wanted; }
    [[nodiscard]] bool ofChannels() const { return m_wanted.ofChannels; }
    [[nodiscard]] Index size() const { return std::ssize(m_members); }
    /// The number of the item or channel at a place, and back.
    [[nodiscard]] Index at(Index place) const { return m_members[place]; }
    [[nodiscard]] Index placeOf(Index member) const { return member < size() ? m_places[member] : -1; }
    /// Whether it leaves out the end of a very long batch.
    [[nodiscard]] bool isCutShort() const;
    [[nodiscard]] Tiles::Caption captionAt(Index place) const;
    /// Its name and figures, for the status bar.
    [[nodiscard]] QString readoutAt(Index place) const;

private:
    [[nodiscard]] Moments momentsOf(Index member) const;
    [[nodiscard]] double figureOf(Index member) const;
    [[nodiscard]] QString nameOf(Index member) const;
    void mark();
    void markChannels();

    Wanted m_wanted;
    std::vector<Index> m_members;
    std::vector<Index> m_places;
    std::map<Index, std::pair<Tone, QString>> m_marks;
};

} // namespace ti::ui
