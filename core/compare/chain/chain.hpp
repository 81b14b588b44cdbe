#pragma once

#include "core/compare/cause_kind.hpp"
#include "core/ops/pipeline.hpp"

#include <any>

namespace ti {

/// The operations that transform one CHW item each of A and B, so that they can be compared element for element.
struct Alignment {
    Pipeline ofA;
    Pipeline ofB;
    Pipeline framing;              ///< The padding, which is applied to A last, once A has B's values.
    std::optional<Rect> regionOfB; ///< The region that `ofB` keeps, if it crops.
    Index channelsOfA = 0;
    bool possible = true;
};

/// The order in which the parts of a chain add their operations.
enum class Stage : std::uint8_t { Repair, Reorientation, Geometry, Mix, Values, Rounding };

/// The sequence of transformations that turns A into B. A chain consists of parts, at most one of each type. A part is
/// the result of one search, and covers one or more causes. It is a struct with a `kStage` and an `addTo(Alignment&,
/// const Chain&)`, which must skip the causes that the chain has dropped.
class Chain {
public:
    CauseSet causes;
    /// The matching item of A for each item of B. Empty if the batches are in the same order.
    std::vector<Index> itemOfA;

    template <class Part>
    [[nodiscard]] const Part* find() const {
        for (const StoredPart& stored : m_parts)
            if (const auto* part = std::any_cast<Part>(&stored.part))
                return part;
        return nullptr;
    }

    template <class Part>
    void remove() {
        std::erase_if(m_parts, [](const StoredPart& stored) { return stored.part.type() == typeid(Part); });
    }

    template <class Part>
    void set(Part part) {
        remove<Part>();
        insert({Part::kStage, std::move(part), [](const std::any& stored, Alignment& alignment, const Chain& chain) {
                    std::any_cast<const Part&>(stored).addTo(alignment, chain);
                }});
    }

    /// A copy that keeps only these causes, and marks the others as dropped.
    [[nodiscard]] Chain only(const CauseSet& kept) const;
    [[nodiscard]] bool drops(CauseId cause) const { return m_dropped.contains(cause); }
    [[nodiscard]] bool isWhole() const { return m_dropped.empty(); }

    [[nodiscard]] Index partnerOf(Index item) const;
    [[nodiscard]] Alignment alignment(Index channelsOfA) const;

private:
    struct StoredPart {
        Stage stage;
        std::any part;
        void (*addTo)(const std::any&, Alignment&, const Chain&);
    };

    void insert(StoredPart stored);

    std::vector<StoredPart> m_parts;
    CauseSet m_dropped;
};

} // namespace ti
