#include "core/io/dumps/yuv_format.hpp"

#include "core/base/strings.hpp"

#include <array>

namespace ti {
namespace {

constexpr std::array kYuvFormats{
    YuvInfo{.format = YuvFormat::Nv12, .name = "NV12", .packing = YuvInfo::Packing::SemiPlanar},
    YuvInfo{.format = YuvFormat::Nv21, .name = "NV21", .packing = YuvInfo::Packing::SemiPlanar, .vBeforeU = true},
    YuvInfo{.format = YuvFormat::I420, .name = "I420", .packing = YuvInfo::Packing::Planar},
    YuvInfo{.format = YuvFormat::Yv12, .name = "YV12", .packing = YuvInfo::Packing::Planar, .vBeforeU = true},
    YuvInfo{.format = YuvFormat::Yuyv, .name = "YUYV", .packing = YuvInfo::Packing::Interleaved},
    YuvInfo{
        .format = YuvFormat::Uyvy, .name = "UYVY", .packing = YuvInfo::Packing::Interleaved, .chromaBeforeLuma = true},
};

} // namespace

std::span<const YuvInfo> allYuvFormats() {
    return kYuvFormats;
}

const YuvInfo& infoOf(YuvFormat format) {
    return kYuvFormats[static_cast<std::size_t>(format)];
}

std::string_view nameOf(YuvFormat format) {
    return infoOf(format).name;
}

std::optional<YuvFormat> findYuvFormat(std::string_view name) {
    for (const YuvInfo& info : kYuvFormats)
        if (lowered(info.name) == lowered(name))
            return info.format;
    return std::nullopt;
}

} // namespace ti
