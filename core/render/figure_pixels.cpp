#include "core/render/figure_pixels.hpp"

#include <opencv2/imgproc.hpp>

namespace ti {
namespace {

cv::Scalar scalarOf(Colour colour) {
    const auto part = [colour](unsigned shift) { return static_cast<double>(colour >> shift & 0xFFU); };
    return {part(0), part(8), part(16), part(24)};
}

/// Draws the label above the box's corner, or inside the box if that is at the top of the image.
void drawLabel(cv::Mat& canvas, const Figure& figure, cv::Point corner, int thickness) {
    constexpr double kFontScale = 0.34;
    constexpr int kMargin = 2;
    int baseline = 0;
    const cv::Size text = cv::getTextSize(figure.label, cv::FONT_HERSHEY_SIMPLEX, kFontScale * thickness, 1, &baseline);
    cv::Rect tag(std::max(corner.x, 0), corner.y, text.width + 2 * kMargin, text.height + baseline + kMargin);
    tag.y = std::max(tag.y >= tag.height ? tag.y - tag.height : tag.y, 0);
    cv::rectangle(canvas, tag, scalarOf(figure.colour), cv::FILLED);
    cv::putText(canvas, figure.label, {tag.x + kMargin, tag.y + kMargin + text.height - 1}, cv::FONT_HERSHEY_SIMPLEX,
                kFontScale * thickness, scalarOf(colourOf(0, 0, 0)), 1, cv::LINE_AA);
}

} // namespace

void drawFigures(const std::vector<Figure>& figures, double scale, std::span<Colour> pixels, Index width) {
    // Lines get thicker once the image's shorter side has this many pixels.
    constexpr int kPixelsPerThickness = 400;
    // Coordinates are clamped this far outside the image, which OpenCV's fixed-point drawing can still represent.
    constexpr double kFurthest = 30000;
    if (figures.empty())
        return;
    cv::Mat canvas(static_cast<int>(std::ssize(pixels) / width), static_cast<int>(width), CV_8UC4, pixels.data());
    const int thickness = std::min(std::min(canvas.rows, canvas.cols) / kPixelsPerThickness + 1, 2);
    const auto pointAt = [&](double x, double y) {
        const auto pixel = [&](double place) {
            return static_cast<int>(std::floor(std::clamp(
                place * scale, -kFurthest, kFurthest + static_cast<double>(std::max(canvas.rows, canvas.cols)))));
        };
        return cv::Point(pixel(x), pixel(y));
    };
    for (const Figure& figure : figures) {
        const cv::Point from = pointAt(figure.place.left, figure.place.top);
        cv::Point to = pointAt(figure.place.right, figure.place.bottom);
        // A box that ends at the image's edge ends on its last pixel.
        to -= cv::Point(to.x == canvas.cols ? 1 : 0, to.y == canvas.rows ? 1 : 0);
        if (figure.type == Figure::Type::Box)
            cv::rectangle(canvas, from, to, scalarOf(figure.colour), thickness);
        else if (figure.type == Figure::Type::Line)
            cv::line(canvas, from, to, scalarOf(figure.colour), thickness);
        else
            cv::circle(canvas, from, thickness + 1, scalarOf(figure.colour), cv::FILLED);
        if (!figure.label.empty() && from.x < canvas.cols && from.y < canvas.rows)
            drawLabel(canvas, figure, from, thickness);
    }
}

} // namespace ti
