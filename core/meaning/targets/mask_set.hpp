#pragma once

#include "core/meaning/sample/linked_entries.hpp"

#include <mutex>

namespace ti {

/// The masks of one entry, or of the matching members of a list, with a mask for each item. The class is thread-safe.
class MaskSet {
public:
    enum class Type : std::uint8_t {
        Ids,         ///< One plane of class ids.
        Instances,   ///< A plane for each object or class, which is 1 or near 1 inside it.
        Colours,     ///< An image of the classes' colours.
        RepeatedIds, ///< The same ids in each colour channel.
        ScaledIds,   ///< Ids that were divided by 255.
        Ringing,     ///< Two values, with the ripples that JPEG leaves around their edges.
    };

    /// Returns nothing if the entry does not hold masks.
    [[nodiscard]] static std::optional<MaskSet> of(const LinkedEntry& linked, const InterpretedTensor& images);

    [[nodiscard]] Type type() const { return m_type; }
    [[nodiscard]] bool isDrawn() const { return m_type == Type::Ids || m_type == Type::Instances; }
    [[nodiscard]] const std::string& keyOf(Index item) const {
        return m_keys[item * std::ssize(m_keys) / std::ssize(m_planes)];
    }
    [[nodiscard]] const ImageView& planesOf(Index item) const { return m_planes[item]; }
    /// The item's mask as one plane of ids, subsampled until no side is over `mostSide`. Instances are numbered from 1.
    [[nodiscard]] ImageView idsOf(Index item, Index mostSide) const;
    /// As `idsOf`, at the size for drawing. The result is cached, since merging instances reads all of them.
    [[nodiscard]] ImageView idsToDraw(Index item) const;

    bool named = false; ///< Whether the entry is named as masks. If not, that is only a guess.
    /// For each item, each instance's class; empty if they are not known.
    std::vector<std::vector<Index>> classes;

private:
    struct IdCache {
        std::mutex mutex;
        std::map<Index, ImageView> byItem;
    };

    Type m_type = Type::Ids;
    bool m_padsWith255 = false; ///< Among instances of 0 and 1, 255 is padding.
    std::vector<std::string> m_keys;
    std::vector<ImageView> m_planes;
    std::shared_ptr<IdCache> m_idCache = std::make_shared<IdCache>();
};

} // namespace ti
