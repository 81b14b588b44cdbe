#pragma once

#include "ui/scenes/tiles.hpp"
#include "ui/state/view_state.hpp"

#include <map>

namespace ti::ui {

/// The sort order and captions of the tiles in a grid or filmstrip. Tiles are the items of a batch or the channels of
/// one item.
class TileOrder {
public:
    struct Options {
        std::shared_ptr<const Inspection> inspection;
        bool complete = false; ///< Statistics exist only once the scan is complete.
        bool ofChannels = false;
        SortKey key = SortKey::Index;
        bool descending = false;

        bool operator==(const Options&) const = default;
    };

    /// Sorting can be slow, so call this on a worker thread.
    explicit TileOrder(Options options);

    [[nodiscard]] const Options& options() const { return m_options; }
    [[nodiscard]] bool ofChannels() const { return m_options.ofChannels; }
    [[nodiscard]] Index size() const { return std::ssize(m_indices); }
    /// These convert between a tile's position and the index of its item or channel.
    [[nodiscard]] Index at(Index place) const { return m_indices[place]; }
    [[nodiscard]] Index placeOf(Index index) const { return index < size() ? m_places[index] : -1; }
    /// Returns whether the end of a very long batch is left out.
    [[nodiscard]] bool isCutShort() const;
    [[nodiscard]] Tiles::Caption captionAt(Index place) const;
    /// Returns the tile's name and statistics, for the status bar.
    [[nodiscard]] QString readoutAt(Index place) const;

private:
    [[nodiscard]] Moments momentsOf(Index index) const;
    [[nodiscard]] double sortValueOf(Index index) const;
    [[nodiscard]] QString nameOf(Index index) const;
    void markFindings();
    void markChannels();

    Options m_options;
    std::vector<Index> m_indices;
    std::vector<Index> m_places;
    std::map<Index, std::pair<Tone, QString>> m_marks;
};

} // namespace ti::ui
