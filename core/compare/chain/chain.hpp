#pragma once

#include "core/compare/cause_kind.hpp"
#include "core/ops/pipeline.hpp"

#include <any>

namespace ti {

/// The operations that bring one item of each side, as CHW, to where they can be compared element for element.
struct Alignment {
    Pipeline ofA;
    Pipeline ofB;
    Pipeline framing;              ///< Applied to A last, once it has B's values.
    std::optional<Rect> regionOfB; ///< What `ofB` keeps, if it crops.
    Index channelsOfA = 0;
    bool possible = true;
};

/// The order in which the parts of a chain add their operations.
enum class Stage : std::uint8_t { Repair, Turn, Place, Mix, Values, Rounding };

/// Turns A into B. It holds at most one part of each type. A part is what one search has found for one or more
/// causes: a struct with a `kStage` and an `addTo(Alignment&, const Chain&)`, which leaves out what is dropped.
class Chain {
public:
    CauseSet causes;
    std::vector<Index> itemOfA; ///< For each of B's items; empty if they are in step.

    template <class Part>
    [[nodiscard]] const Part* find() const {
        for (const Held& held : m_parts)
            if (const auto* part = std::any_cast<Part>(&held.part))
                return part;
        return nullptr;
    }

    template <class Part>
    void remove() {
        std::erase_if(m_parts, [](const Held& held) { return held.part.type() == typeid(Part); });
    }

    template <class Part>
    void set(Part part) {
        remove<Part>();
        insert({Part::kStage, std::move(part), [](const std::any& held, Alignment& alignment, const Chain& chain) {
                    std::any_cast<const Part&>(held).addTo(alignment, chain);
                }});
    }

    /// The chain with only some of its causes, and the others dropped.
    [[nodiscard]] Chain only(const CauseSet& kept) const;
    [[nodiscard]] bool drops(CauseId cause) const { return m_dropped.contains(cause); }
    [[nodiscard]] bool isWhole() const { return m_dropped.empty(); }

    [[nodiscard]] Index partnerOf(Index item) const;
    [[nodiscard]] Alignment alignment(Index channelsOfA) const;

private:
    struct Held {
        Stage stage;
        std::any part;
        void (*addTo)(const std::any&, Alignment&, const Chain&);
    };

    void insert(Held held);

    std::vector<Held> m_parts;
    CauseSet m_dropped;
};

} // namespace ti
