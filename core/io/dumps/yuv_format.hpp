#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ti {

enum class YuvFormat : std::uint8_t { Nv12, Nv21, I420, Yv12, Yuyv, Uyvy };

struct YuvInfo {
    enum class Packing : std::uint8_t {
        SemiPlanar,  ///< 4:2:0: the luma, then one plane of chroma pairs.
        Planar,      ///< 4:2:0: the luma, then a plane each of U and V.
        Interleaved, ///< 4:2:2: four bytes for every two pixels.
    };

    YuvFormat format;
    std::string_view name;
    Packing packing;
    bool vBeforeU = false;
    bool chromaBeforeLuma = false;

    [[nodiscard]] bool isInterleaved() const { return packing == Packing::Interleaved; }
};

[[nodiscard]] std::span<const YuvInfo> allYuvFormats();
[[nodiscard]] const YuvInfo& infoOf(YuvFormat format);
[[nodiscard]] std::string_view nameOf(YuvFormat format);
[[nodiscard]] std::optional<YuvFormat> findYuvFormat(std::string_view name);

} // namespace ti
