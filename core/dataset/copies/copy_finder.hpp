#pragma once

#include "core/dataset/copies/candidates.hpp"
#include "core/dataset/dataset.hpp"

#include <deque>

namespace ti {

struct Copy {
    Index item = 0;
    Index original = 0;                 ///< An earlier item.
    std::optional<Alignment> alignment; ///< Nothing if their values are the same.
};

/// Finds the items that are copies of earlier ones, in time and memory that grow with their number.
class CopyFinder {
public:
    explicit CopyFinder(const Dataset& dataset);

    /// Any thread may add an item, in any order. A checksum of 0 is never a match.
    void add(Index item, std::uint64_t checksum, const std::optional<Miniature>& miniature);
    /// An item has at most two originals: one in an earlier split, and one in its own.
    [[nodiscard]] std::vector<Copy> find(const Control& control) const;

private:
    [[nodiscard]] std::vector<Copy> exactCopies() const;
    [[nodiscard]] std::optional<Miniature> miniatureOf(Index item, const Control& control) const;
    [[nodiscard]] std::optional<Alignment> verify(Index original, Index item, Flip flip, const Control& control) const;

    const Dataset& m_dataset;
    std::vector<std::uint64_t> m_checksums;
    /// A deque takes small blocks, and so reuses the memory that the list of files has left.
    std::deque<std::optional<GreySquare<Miniature::kCoarseSide>>> m_coarse;
    std::deque<Miniature> m_miniatures; ///< Empty for a large dataset, whose few candidates are decoded again.
};

} // namespace ti
