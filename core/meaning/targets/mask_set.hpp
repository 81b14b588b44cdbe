#pragma once

#include "core/meaning/sample/linked_entries.hpp"

#include <mutex>

namespace ti {

/// The masks of one entry, or of the like members of a list, one for each item. Any thread may use it.
class MaskSet {
public:
    enum class Type : std::uint8_t {
        Ids,         ///< One plane.
        Instances,   ///< A plane for each object or class, which is 1 or near it where that is.
        Colours,     ///< An image of the classes' colours.
        RepeatedIds, ///< The same ids in each colour channel.
        ScaledIds,   ///< Ids that were divided by 255.
    };

    /// Nothing if the parts are no masks.
    [[nodiscard]] static std::optional<MaskSet> of(const LinkedEntry& linked, const InterpretedTensor& images);

    [[nodiscard]] Type type() const { return m_type; }
    [[nodiscard]] bool isDrawn() const { return m_type == Type::Ids || m_type == Type::Instances; }
    [[nodiscard]] const std::string& keyOf(Index item) const {
        return m_keys[item * std::ssize(m_keys) / std::ssize(m_planes)];
    }
    [[nodiscard]] const ImageView& planesOf(Index item) const { return m_planes[item]; }
    /// One plane, in which instances count from 1, thinned until no side is over `mostSide`.
    [[nodiscard]] ImageView idsOf(Index item, Index mostSide) const;
    /// The same at the size for drawing. It is kept, since merging instances takes a pass over all of them.
    [[nodiscard]] ImageView idsToDraw(Index item) const;

    bool named = false; ///< Otherwise it is only a guess that they are masks.
    /// For each item, each instance's class; empty if they are not known.
    std::vector<std::vector<Index>> classes;

private:
    struct Merged {
        std::mutex mutex;
        std::map<Index, ImageView> byItem;
    };

    Type m_type = Type::Ids;
    bool m_padsWithWhite = false; ///< Among instances of 0 and 1, 255 is padding.
    std::vector<std::string> m_keys;
    std::vector<ImageView> m_planes;
    std::shared_ptr<Merged> m_merged = std::make_shared<Merged>();
};

} // namespace ti
