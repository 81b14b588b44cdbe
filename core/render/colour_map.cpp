#include "core/render/colour_map.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace ti {
namespace {

ColourTable fromOpenCv(cv::ColormapTypes map) {
    cv::Mat ramp(1, 256, CV_8UC1);
    for (int level = 0; level < 256; ++level)
        ramp.at<std::uint8_t>(level) = static_cast<std::uint8_t>(level);
    cv::Mat coloured;
    cv::applyColorMap(ramp, coloured, map);
    ColourTable table{};
    for (int level = 0; level < 256; ++level) {
        const auto& bgr = coloured.at<cv::Vec3b>(level);
        table[level] = colourOf(bgr[2], bgr[1], bgr[0]);
    }
    return table;
}

ColourTable grey() {
    ColourTable table{};
    for (unsigned level = 0; level < 256; ++level)
        table[level] = colourOf(level, level, level);
    return table;
}

/// Blue through near-white to red.
ColourTable diverging() {
    constexpr double kCentre = 247;
    ColourTable table{};
    for (int level = 0; level < 256; ++level) {
        const double distance = std::abs(level - 127.5) / 127.5;
        const auto towards = [&](double end) {
            return static_cast<unsigned>(std::lround(kCentre + (end - kCentre) * distance));
        };
        table[level] = level < 128 ? colourOf(towards(20), towards(80), towards(170))
                                   : colourOf(towards(180), towards(20), towards(35));
    }
    return table;
}

/// `hue` goes once round from red as it runs from 0 to 6.
Colour colourOfHue(double hue, double saturation, double brightness) {
    const auto channel = [&](double phase) {
        const double k = std::fmod(phase + hue, 6.0);
        return static_cast<unsigned>(brightness * (1 - saturation * std::clamp(std::min(k, 4 - k), 0.0, 1.0)));
    };
    return colourOf(channel(5), channel(3), channel(1));
}

} // namespace

std::string_view nameOf(ColourMap map) {
    constexpr std::array<std::string_view, kColourMaps.size()> kNames{"grey", "viridis", "inferno", "turbo",
                                                                      "diverging"};
    return kNames[static_cast<std::size_t>(map)];
}

ColourMap parseColourMap(std::string_view name) {
    for (const ColourMap map : kColourMaps)
        if (nameOf(map) == lowered(name))
            return map;
    reject("unknown colour map '{}'; use grey, viridis, inferno, turbo or diverging", printable(name));
}

const ColourTable& tableOf(ColourMap map) {
    // The grey table is built separately, so that the usual grey view never pays for initializing OpenCV.
    static const ColourTable plain = grey();
    if (map == ColourMap::Grey)
        return plain;
    static const std::array others{fromOpenCv(cv::COLORMAP_VIRIDIS), fromOpenCv(cv::COLORMAP_INFERNO),
                                   fromOpenCv(cv::COLORMAP_TURBO), diverging()};
    return others[static_cast<std::size_t>(map) - 1];
}

Colour labelColour(Index id) {
    if (id == 0)
        return colourOf(0, 0, 0);
    if (id < 0 || id == 255)
        return colourOf(255, 255, 255);
    // Steps of the golden ratio never repeat a hue, and three brightnesses separate those that come close.
    const double hue = std::fmod(static_cast<double>(id - 1) * std::numbers::phi, 1.0) * 6;
    const double brightness = 245 - 45 * static_cast<double>((id - 1) / 5 % 3);
    return colourOfHue(hue, 0.75, brightness);
}

Colour flowColour(double right, double down) {
    const double turn = std::atan2(down, right) / (2 * std::numbers::pi);
    return colourOfHue(6 * (turn < 0 ? turn + 1 : turn), std::min(std::hypot(right, down), 1.0), 255);
}

} // namespace ti
