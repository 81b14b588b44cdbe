#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/view_state.hpp"

#include <map>

namespace ti::ui {

/// The sort order and captions of the tiles in a grid or filmstrip. Tiles are the items of a batch or the channels of
/// one item.
class Lineup {
public:
    struct Wanted {
        std::shared_ptr<const Inspection> inspection;
        bool complete = false; ///< Statistics exist only once the scan is complete.
        bool ofChannels = false;
        SortKey key = SortKey::Index;
        bool descending = false;

        bool operator==(const Wanted&) const = default;
    };

    /// Sorting can be slow, so call this on a worker thread.
    explicit Lineup(Wanted wanted);

    [[nodiscard]] const Wanted& wanted() const { return m_wanted; }
    [[nodiscard]] bool ofChannels() const { return m_wanted.ofChannels; }
    [[nodiscard]] Index size() const { return std::ssize(m_members); }
    /// These convert between a tile's position and the index of its item or channel.
    [[nodiscard]] Index at(Index place) const { return m_members[place]; }
    [[nodiscard]] Index placeOf(Index member) const { return member < size() ? m_places[member] : -1; }
    /// Returns whether the end of a very long batch is left out.
    [[nodiscard]] bool isCutShort() const;
    [[nodiscard]] Tiles::Caption captionAt(Index place) const;
    /// Returns the tile's name and statistics, for the status bar.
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
