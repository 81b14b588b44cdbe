#pragma once

#include "core/base/names.hpp"

#include <array>
#include <cstdint>
#include <initializer_list>

namespace ti {

/// What a tensor holds, which decides the detectors that look at it and the advice that it gets.
enum class Kind : std::uint8_t {
    Photo,    ///< Images of one, three or four channels, or tiles of them.
    Video,    ///< Such images along a time axis.
    Volume,   ///< Slices of a scan.
    Map,      ///< Measurements over a plane: depth, flow, heat, a satellite's bands, a spectrogram.
    Features, ///< Feature maps and latents.
    Labels,   ///< Regions of whole-numbered ids.
    Patches,  ///< Images cut into patches, with one flattened patch in each row.
    Boxes,
    Keypoints,
    ClassIds,
    Scores,
    Detections, ///< A detector's raw output, or a table that was decoded from it.
    Other,
};

inline constexpr std::array<std::string_view, 13> kKindNames{"photo",  "video",      "volume", "map",       "features",
                                                             "labels", "patches",    "boxes",  "keypoints", "class-ids",
                                                             "scores", "detections", "other"};

[[nodiscard]] inline std::string_view nameOf(Kind kind) {
    return kKindNames[static_cast<std::size_t>(kind)];
}
[[nodiscard]] inline Kind parseKind(std::string_view name) {
    return parseName<Kind>("kind", kKindNames, name);
}

class KindSet {
public:
    constexpr KindSet(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds)
            m_bits |= bitOf(kind);
    }

    [[nodiscard]] static constexpr KindSet all() {
        KindSet every{};
        every.m_bits = ~0U;
        return every;
    }

    [[nodiscard]] constexpr KindSet operator|(KindSet more) const {
        more.m_bits |= m_bits;
        return more;
    }
    [[nodiscard]] constexpr bool contains(Kind kind) const { return (m_bits & bitOf(kind)) != 0; }

private:
    static constexpr unsigned bitOf(Kind kind) { return 1U << static_cast<unsigned>(kind); }

    unsigned m_bits = 0;
};

/// The kinds that are made from 8-bit images, and so have colours and a recipe, and can have any fault of a recipe.
constexpr KindSet kPhotographs{Kind::Photo, Kind::Video, Kind::Patches};
/// Measurements in units of their own, which are drawn over the range that most of them span.
constexpr KindSet kMeasurements{Kind::Map, Kind::Volume};
/// The kinds that are shown as tables of numbers, and not as images.
constexpr KindSet kTables{Kind::Boxes, Kind::Keypoints, Kind::ClassIds, Kind::Scores, Kind::Detections, Kind::Other};

} // namespace ti
